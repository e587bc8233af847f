#include "physics/infusion/conductances.hpp"

#include "core/device/keeping.hpp"

namespace sprue::infusion {
namespace {

// A pinned node keeps this share of its couplings, so that resin which pins enclose still has a pressure.
constexpr double leak = 1e-9;
// A front is pinned once the head behind it falls short by this share of the two.
constexpr double rounding = 1e-9;

struct Changes {
  In<double> of_channels;
  In<double> of_bag;
  In<double> of_age;
  In<Flag> pinned;
};

// The least factor on the fabric, over each node and its neighbours.
void find_lowest(const linalg::Csr& rows, const Changes& c, const Out<double>& lowest) {
  Kokkos::parallel_for(
      "sprue::infusion::lowest_factors", Range(0, rows.rows()), KOKKOS_LAMBDA(Index node) {
        lowest(node) = forever;
        for (Offset k = rows.starts(node); k < rows.starts(node + 1); ++k) {
          const Index other = rows.columns(k);
          lowest(node) =
              math::min(lowest(node), c.of_bag(other) * (c.pinned(other) != 0 ? double{leak} : c.of_age(other)));
        }
      });
}

// A coupling of the wrong sign gets no larger a factor than any of those that outweigh it, so the matrix stays positive
// definite.
void change_couplings(const linalg::Csr& rows, const In<double>& plain, const Changes& c, const In<double>& lowest,
                      const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::infusion::change_couplings", Range(0, rows.rows()), KOKKOS_LAMBDA(Index node) {
        for (Offset k = rows.starts(node); k < rows.starts(node + 1); ++k) {
          const Index other = rows.columns(k);
          const double channels = size_of(c.of_channels) > 0 ? c.of_channels(k) : 0;
          const double fabric = plain(k) - channels;
          const bool is_cut = c.pinned(node) != 0 || c.pinned(other) != 0;
          const double of_all = is_cut ? double{leak} : 2 / (1 / c.of_age(node) + 1 / c.of_age(other));
          const double of_fabric =
              fabric > 0 ? math::max(lowest(node), lowest(other)) : of_all * ((c.of_bag(node) + c.of_bag(other)) / 2);
          values(k) = of_all * channels + of_fabric * fabric;
        }
      });
}

void set_diagonal(const linalg::Csr& rows, const In<double>& storage, const Out<double>& values) {
  Kokkos::parallel_for(
      "sprue::infusion::set_diagonal", Range(0, rows.rows()), KOKKOS_LAMBDA(Index node) {
        Offset diagonal = 0;
        double sum = size_of(storage) > 0 ? storage(node) : 0;
        for (Offset k = rows.starts(node); k < rows.starts(node + 1); ++k) {
          if (rows.columns(k) == node)
            diagonal = k;
          else
            sum -= values(k);
        }
        values(diagonal) = sum;
      });
}

// Only the couplings of the right sign count, since the others drain a front that moves on too. Returns the changes.
Index mark_pins(const linalg::Csr& plain, const Heads& heads, const In<Index>& pocket_of, const In<double>& pressure,
                double fluidity, double ceiling, const Out<Flag>& pinned) {
  Index changes = 0;
  Kokkos::parallel_reduce(
      "sprue::infusion::mark_pins", Range(0, plain.rows()),
      KOKKOS_LAMBDA(Index node, Index & count) {
        const bool is_front = heads.holder(node) == free_node && heads.wet(node) == 0 && pocket_of(node) == none;
        bool is_pinned = false;
        if (is_front || heads.holder(node) >= heads.gates) {
          double push = 0;
          double scale = 0;
          for (Offset k = plain.starts(node); k < plain.starts(node + 1); ++k) {
            const Index other = plain.columns(k);
            if (!heads.carries(other) || plain.values(k) >= 0) continue;
            push -= plain.values(k) * (pressure(other) / fluidity + heads(other) - heads(node));
            scale -= plain.values(k) * (std::fabs(heads(other)) + std::fabs(heads(node)));
          }
          is_pinned = push < -rounding * scale || heads(node) >= ceiling;
        }
        count += is_pinned != (pinned(node) != 0) ? 1 : 0;
        pinned(node) = is_pinned ? 1 : 0;
      },
      changes);
  return changes;
}

Archive::Roll roll_of_couplings(const linalg::Csr& rows, const Archive::Roll& nodes) {
  const std::vector<Offset> starts = to_host(rows.starts);
  const std::vector<Index> columns = to_host(rows.columns);
  Archive::Roll roll{"couplings", count_of(columns)};
  for (Index row = 0; row < nodes.owned; ++row)
    for (Offset k = starts[row]; k < starts[row + 1]; ++k)
      roll.names.push_back({nodes.names[row][0], nodes.names[columns[k]][0]});
  return roll;
}

}  // namespace

Conductances::Conductances(Mould& mould, bool may_change)
    : mould_(mould),
      may_change_(may_change),
      plain_(mould.darcy.conductance.values()),
      pinned_("sprue::infusion::pinned", mould.layout().size()) {
  mould.darcy.conductance.arrange();
  if (!may_change) return;
  plain_ = uninitialized<double>("sprue::infusion::plain_conductances", plain_.size());
  copy(mould.darcy.conductance.values(), plain_);
  of_bag_ = uninitialized<double>("sprue::infusion::of_bag", pinned_.size());
  of_age_ = uninitialized<double>("sprue::infusion::of_age", pinned_.size());
  lowest_ = uninitialized<double>("sprue::infusion::lowest_factors", pinned_.size());
  set_all(of_bag_, 1);
  set_all(of_age_, 1);
}

void Conductances::refresh() {
  const Out<double>& values = mould_.darcy.conductance.values();
  if (!may_change_) return mould_.darcy.conductance.arrange();
  const Changes changes{mould_.darcy.of_channels, of_bag_, of_age_, pinned_};
  find_lowest(mould_.conductance(), changes, lowest_);
  mould_.layout().update_ghosts(lowest_);
  change_couplings(mould_.conductance(), plain_, changes, lowest_, values);
  set_storage({});
}

void Conductances::set_storage(const In<double>& storage) {
  set_diagonal(mould_.conductance(), storage, mould_.darcy.conductance.values());
  mould_.darcy.conductance.arrange();
}

bool Conductances::revise_pins(const Heads& heads, const Air& air, const Snapshot& part, double ceiling) {
  const linalg::Csr& rows = mould_.conductance();
  const Index changes = mark_pins({rows.starts, rows.columns, plain_}, heads, air.pocket_of(), part.pressure,
                                  part.fluidity, ceiling, pinned_);
  if (!mould_.comm().any(changes > 0)) return false;
  mould_.layout().update_ghosts(pinned_);
  return true;
}

void Conductances::keep(Archive& archive, const Archive::Roll& nodes) {
  archive.keep("conductances", is_as_assembled_);
  if (!is_as_assembled_)
    sprue::keep(archive, "conductances.plain", roll_of_couplings(mould_.conductance(), nodes), plain_);
  if (may_change_) {
    sprue::keep(archive, "conductances.of_bag", nodes, of_bag_);
    sprue::keep(archive, "conductances.of_age", nodes, of_age_);
    sprue::keep(archive, "conductances.pinned", nodes, pinned_);
    hint(archive, "conductances", mould_.darcy.conductance.values());
    if (!archive.has_hints()) refresh();
  }
  if (archive.is_loading()) mould_.darcy.conductance.arrange();
}

}  // namespace sprue::infusion
