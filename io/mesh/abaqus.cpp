#include <fmt/format.h>

#include "io/mesh/abaqus_input.hpp"
#include "io/mesh/abaqus_model.hpp"
#include "io/mesh/abaqus_types.hpp"
#include "io/mesh/readers.hpp"
#include "io/mesh/text.hpp"

namespace sprue::io {
namespace abaqus {
namespace {

// These make or move nodes and elements, so the mesh would be wrong without them.
constexpr std::array<std::string_view, 8> generating_keywords{"NGEN",  "NFILL",  "NCOPY",  "NMAP",
                                                              "ELGEN", "ELCOPY", "IMPORT", "SYMMETRICMODELGENERATION"};

int side_for(SetKind kind) { return kind == SetKind::nodes ? Members::as_nodes : Members::whole; }

// A range for each run of consecutive tags keeps a set as small as the file's numbering allows.
void add_tags(Set& set, SetKind kind, const std::vector<GlobalIndex>& tags) {
  for (std::size_t first = 0, last = 0; first < tags.size(); first = ++last) {
    while (last + 1 < tags.size() && tags[last + 1] > tags[last] && tags[last + 1] - 1 == tags[last]) ++last;
    set.members.insert({none, side_for(kind), {tags[first], tags[last]}});
  }
}

class Reader {
 public:
  Reader(const std::filesystem::path& file, const Place& named_at, Log& log)
      : in_(file, named_at), source_(file.filename().string()), log_(log) {}

  MeshFile read() && {
    while (const std::optional<Keyword> keyword = in_.next_keyword()) read_keyword(*keyword);
    if (inner_ || in_assembly_)
      throw InputError(in_.place(), "the file ends inside a part, an instance or the assembly",
                       "It was cut short. Copy or export it again.");
    if (model_.instances.empty() && parts_.size() > 1)
      throw InputError({source_}, "the file has several parts, and no instance that says where they are",
                       "Add the parts to the assembly, and export it again.");
    if (model_.instances.empty() && !parts_.empty()) model_.instances.push_back(std::move(parts_.begin()->second));
    parts_.clear();
    return {assemble(std::move(model_), source_, log_), has_higher_order_};
  }

 private:
  Scope& scope() { return inner_ ? *inner_ : model_.root; }

  void read_keyword(const Keyword& keyword) {
    const std::string& name = keyword.name;
    if (name == "NODE") return read_nodes(keyword);
    if (name == "ELEMENT") return read_elements(keyword);
    if (name == "NSET") return read_set(keyword, SetKind::nodes);
    if (name == "ELSET") return read_set(keyword, SetKind::elements);
    if (name == "SURFACE") return read_surface(keyword);
    if (name == "SYSTEM") return read_system();
    if (name == "PART" || name == "INSTANCE") return open_scope(keyword);
    if (name == "ENDPART" || name == "ENDINSTANCE") return close_scope(keyword);
    if (name == "ASSEMBLY" || name == "ENDASSEMBLY") in_assembly_ = name == "ASSEMBLY";
    if (std::count(generating_keywords.begin(), generating_keywords.end(), name) > 0)
      throw InputError(keyword.place, fmt::format("Sprue does not carry out *{}", name),
                       "Export the mesh with every node and element written out.");
  }

  void open_scope(const Keyword& keyword) {
    if (inner_)
      throw InputError(keyword.place, fmt::format("*{} stands inside '{}'", keyword.name, inner_->name),
                       "Close that first, with *End Part or *End Instance.");
    inner_.emplace();
    system_ = {};
    if (keyword.name == "INSTANCE") {
      const auto part = parts_.find(upper_case(keyword.value("PART")));
      if (part == parts_.end())
        throw InputError(keyword.place, fmt::format("no part '{}' stands above this instance", keyword.value("PART")),
                         "Correct the name, or put the part before the assembly.");
      inner_ = part->second;
      inner_->placement = read_placement();
    }
    inner_->name = keyword.value("NAME");
  }

  void close_scope(const Keyword& keyword) {
    if (!inner_) throw InputError(keyword.place, "there is no part or instance for this line to end", "Remove it.");
    const std::string key = upper_case(inner_->name);
    const bool is_part = keyword.name == "ENDPART";
    if (is_part ? parts_.count(key) > 0 : !instances_.emplace(key, count_of(model_.instances)).second)
      throw InputError(keyword.place, fmt::format("'{}' is defined twice", inner_->name), "Rename one of them.");
    (is_part ? parts_[key] : model_.instances.emplace_back()) = std::move(*inner_);
    inner_.reset();
    system_ = {};
  }

  // A translation, and then a rotation about the line through two points.
  Frame read_placement() {
    constexpr std::size_t rotation_values = 7;
    Frame frame;
    if (!in_.next_data()) return frame;
    if (in_.fields().size() < rotation_values) {
      frame.origin = in_.point(0);
      if (!in_.next_data()) return frame;
    }
    const Vec3 start = in_.point(0);
    const Vec3 along = in_.point(3) - start;
    const double angle = in_.real(6);
    if (angle == 0) return frame;
    if (!(norm(along) > 0))
      throw InputError(in_.place(), "the instance's axis of rotation has no length",
                       "Give two different points on it.");
    const auto turned = [&](const Vec3& vector) { return rotated(vector, normalized(along), angle); };
    return {start + turned(frame.origin - start), turned(frame.x), turned(frame.y), turned(frame.z)};
  }

  // An origin, perhaps a point on the x axis, and perhaps one in the xy plane. With two points, z stays as it is.
  void read_system() {
    system_ = {};
    if (!in_.next_data()) return;
    const Place place = in_.place();
    const Vec3 origin = in_.point(0);
    Vec3 along = in_.fields().size() > 3 ? in_.point(3) - origin : system_.x;
    Vec3 across = cross(system_.z, along);
    if (in_.next_data())
      across = in_.point(0) - origin;
    else
      along.z = 0;
    const std::optional<Frame> frame = frame_through(origin, origin + along, origin + across);
    if (!frame)
      throw InputError(place, "the points of this *SYSTEM are in line",
                       "Give its origin, a point on its x axis and a point in its xy plane.");
    system_ = *frame;
  }

  void note_if_unfinished() {
    if (in_.is_unfinished())
      log_.warn(to_string(in_.place()) + ": the file stops without a line break, so it may have been cut short.");
  }

  Set& set_called(const std::string& name, SetKind kind, const Place& place) {
    return scope().sets.try_emplace({upper_case(name), kind}, Set{name, {place.file, place.line, name}}).first->second;
  }

  void read_nodes(const Keyword& keyword) {
    const std::string system = keyword.has("SYSTEM") ? upper_case(keyword.value("SYSTEM")) : "R";
    if (system != "R" && system != "C")
      throw InputError(keyword.place, fmt::format("Sprue does not read nodes in SYSTEM={}", system),
                       "Export them in rectangular or cylindrical coordinates.");
    in_.include_data(keyword);
    std::vector<GlobalIndex> tags;
    while (in_.next_data()) {
      tags.push_back(in_.integer(0));
      scope().mesh.add_node(tags.back(),
                            system_.to_global(system == "C" ? from_cylindrical(in_.point(1)) : in_.point(1)));
      note_if_unfinished();
    }
    if (keyword.has("NSET"))
      add_tags(set_called(keyword.value("NSET"), SetKind::nodes, keyword.place), SetKind::nodes, tags);
  }

  // The element's tag and then its nodes, over as many lines as they take.
  void read_element_numbers(const ElementType& type, std::vector<GlobalIndex>& numbers) {
    numbers.clear();
    const std::int64_t line = in_.place().line;
    do {
      for (int field = 0; field < count_of(in_.fields()); ++field) numbers.push_back(in_.integer(field));
    } while (count_of(numbers) <= type.nodes && in_.next_data());
    // A beam may name one more node, which only turns its section.
    if (type.shape == Shape::line && count_of(numbers) == type.nodes + 2 && in_.place().line == line)
      numbers.pop_back();
    if (count_of(numbers) != type.nodes + 1)
      throw InputError({in_.place().file, line},
                       fmt::format("this element does not have the {} nodes of its type", type.nodes),
                       "Check the TYPE above it. If the file was cut short, export it again.");
  }

  void read_elements(const Keyword& keyword) {
    const std::optional<ElementType> type = element_type(keyword.value("TYPE"), keyword.place);
    std::vector<GlobalIndex> tags;
    std::vector<GlobalIndex> numbers;
    in_.include_data(keyword);
    while (type && in_.next_data()) {
      read_element_numbers(*type, numbers);
      CornerTags corners{};
      std::copy_n(numbers.begin() + 1, corner_count(type->shape), corners.begin());
      if (type->shape == Shape::line) corners[1] = numbers.back();
      scope().mesh.add_element(type->shape, numbers.front(), corners);
      tags.push_back(numbers.front());
      has_higher_order_ = has_higher_order_ || type->nodes > corner_count(type->shape);
      note_if_unfinished();
    }
    if (keyword.has("ELSET"))
      add_tags(set_called(keyword.value("ELSET"), SetKind::elements, keyword.place), SetKind::elements, tags);
  }

  Index instance_called(const std::string& name, const Place& place) const {
    const auto found = instances_.find(upper_case(name));
    if (found == instances_.end())
      throw InputError(place, fmt::format("no instance '{}' stands above this line", name), "Correct the name.");
    return found->second;
  }

  // What a field stands for: a tag or a set, of `instance` or of one whose name comes before a dot.
  std::vector<Members> members_called(std::string_view field, SetKind kind, Index instance) {
    std::string name = upper_case(field);
    name.erase(std::remove(name.begin(), name.end(), '"'), name.end());
    const std::size_t dot = name.find('.');
    if (dot != std::string::npos && instances_.count(name.substr(0, dot)) > 0 &&
        scope().sets.count({name, kind}) == 0) {
      instance = instances_.at(name.substr(0, dot));
      name.erase(0, dot + 1);
    }
    if (const std::optional<GlobalIndex> tag = to_integer(name)) return {{instance, side_for(kind), {*tag, *tag}}};
    const Scope& owner = instance == none ? scope() : model_.instances[instance];
    const auto found = owner.sets.find({name, kind});
    if (found == owner.sets.end())
      throw InputError(in_.place(),
                       fmt::format("{} is neither a number nor a set that stands above this line", excerpt(field)),
                       "Correct the name, or define that set first.");
    std::vector<Members> members(found->second.members.begin(), found->second.members.end());
    for (Members& member : members)
      if (member.instance == none) member.instance = instance;
    return members;
  }

  TagRange read_range() const {
    const TagRange range{in_.integer(0), in_.integer(1), in_.fields().size() > 2 ? in_.integer(2) : 1};
    if (range.last < range.first || range.step < 1)
      throw InputError(in_.place(), "this range does not ascend",
                       "GENERATE takes the first, the last and a step of 1 or more.");
    return range;
  }

  void read_set(const Keyword& keyword, SetKind kind) {
    Set& set = set_called(keyword.value(keyword.name), kind, keyword.place);
    const Index instance = keyword.has("INSTANCE") ? instance_called(keyword.value("INSTANCE"), keyword.place) : none;
    const auto add = [&](const std::vector<Members>& members) { set.members.insert(members.begin(), members.end()); };
    // A node set that is made from an element set holds the elements, which comes to the same nodes.
    if (kind == SetKind::nodes && keyword.has("ELSET"))
      add(members_called(keyword.value("ELSET"), SetKind::elements, instance));
    const bool generates = keyword.has("GENERATE");
    while (in_.next_data()) {
      if (generates) add({{instance, side_for(kind), read_range()}});
      for (const std::string_view field : in_.fields())
        if (!generates && !field.empty()) add(members_called(field, kind, instance));
      note_if_unfinished();
    }
  }

  // The side that a label such as S3 or E1 names, or the whole of a shell. Nothing for those that Abaqus works out.
  static std::optional<int> side_labelled(const std::string& label) {
    if (label == "SPOS" || label == "SNEG") return Members::whole;
    if (label.size() == 2 && (label[0] == 'S' || label[0] == 'E') && label[1] >= '1' && label[1] <= '6')
      return label[1] - '1';
    return std::nullopt;
  }

  void read_surface(const Keyword& keyword) {
    const std::string type = keyword.has("TYPE") ? upper_case(keyword.value("TYPE")) : "ELEMENT";
    const SetKind kind = type == "NODE" ? SetKind::nodes : SetKind::elements;
    std::set<Members> members;
    bool is_plain = (type == "NODE" || type == "ELEMENT") && !keyword.has("COMBINE") && !keyword.has("CROP");
    while (is_plain && in_.next_data()) {
      const std::vector<std::string_view>& fields = in_.fields();
      std::optional<int> side = Members::as_nodes;
      if (kind == SetKind::elements) side = side_labelled(fields.size() > 1 ? upper_case(fields[1]) : "");
      is_plain = side && !fields.empty() && !fields[0].empty();
      if (!is_plain) break;
      for (Members member : members_called(fields[0], kind, none)) {
        if (kind == SetKind::elements) member.side = *side;
        members.insert(member);
      }
    }
    if (is_plain)
      set_called(keyword.value("NAME"), SetKind::surface, keyword.place).members.merge(members);
    else
      log_.notice(fmt::format("{}: the surface '{}' does not list its faces or nodes, so it is not a group.",
                              to_string(keyword.place), keyword.value("NAME")));
  }

  Input in_;
  std::string source_;
  Log& log_;
  Model model_;
  std::map<std::string, Scope> parts_;      // by their names in upper case
  std::map<std::string, Index> instances_;  // likewise
  std::optional<Scope> inner_;              // the part or instance being read
  Frame system_;                            // in which nodes are given
  bool in_assembly_ = false;
  bool has_higher_order_ = false;
};

}  // namespace
}  // namespace abaqus

MeshFile read_abaqus(const std::filesystem::path& file, const Place& named_at, Log& log) {
  return abaqus::Reader(file, named_at, log).read();
}

}  // namespace sprue::io
