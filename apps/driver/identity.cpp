#include "apps/driver/identity.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/digest.hpp"

namespace sprue::driver {
namespace {

using Value = Identity::Value;

const Key* key_of(const Section& child, const Section& parent, const Key* key) {
  if (key != nullptr && key->kind == Key::Kind::tables) key = &key->children.front();
  if (key == nullptr || parent.kind == Section::Kind::list) return key;
  return key->takes_names() ? &key->children.front() : key->find(child.name);
}

// Entries that the user names keep their order, since a state lists them in it.
void list_values(const Section& section, const Key* key, std::vector<Value>& values) {
  if (section.place.key == "checkpoint" || section.place.key == "mesh.file") return;
  if (section.children.empty()) values.push_back({section.place.key, section.text, key != nullptr && key->names_file});
  std::vector<const Section*> children(section.children.size());
  std::transform(section.children.begin(), section.children.end(), children.begin(),
                 [](const Section& child) { return &child; });
  if (key == nullptr || !key->takes_names())
    std::stable_sort(children.begin(), children.end(),
                     [](const Section* a, const Section* b) { return a->name < b->name; });
  for (const Section* child : children) list_values(*child, key_of(*child, section, key), values);
}

std::map<std::string, std::string> by_key(const std::vector<Value>& values) {
  std::map<std::string, std::string> texts;
  for (const Value& value : values) texts[value.key] = value.text;
  return texts;
}

}  // namespace

std::string Identity::digest() const {
  Digest digest;
  for (const Value& value : values) digest.add(value.key + "\n" + value.text + "\n");
  return digest.add(mesh).text();
}

std::optional<std::string> Identity::difference_from(const Identity& earlier) const {
  const std::map<std::string, std::string> then = by_key(earlier.values);
  const std::map<std::string, std::string> now = by_key(values);
  if (const auto was = then.find("physics"); was != then.end() && was->second != now.at("physics"))
    return fmt::format("another deck: its physics was {}", was->second);
  for (const auto& [key, text, is_file] : values) {
    const auto was = then.find(key);
    if (was == then.end()) return fmt::format("another deck: it had no {}", key);
    if (was->second == text) continue;
    return is_file ? fmt::format("another deck: the file that {} names has changed", key)
                   : fmt::format("another deck: its {} was '{}', and is now '{}'", key, was->second, text);
  }
  for (const Value& value : earlier.values)
    if (now.count(value.key) == 0) return fmt::format("another deck: it had {} as well", value.key);
  const auto [own, other] = std::mismatch(values.begin(), values.end(), earlier.values.begin(), earlier.values.end(),
                                          [](const Value& a, const Value& b) { return a.key == b.key; });
  if (own != values.end() && other != earlier.values.end())
    return fmt::format("another deck: it had {} before {}", other->key, own->key);
  if (mesh != earlier.mesh) return "another mesh: the nodes, the cells or the groups have changed";
  return {};
}

Identity identity_of(const Deck& deck, const std::filesystem::path& folder, std::string mesh_digest,
                     const Communicator& comm) {
  Identity identity{{}, std::move(mesh_digest)};
  list_values(deck.root().as_written(), &deck.key(), identity.values);
  for (Value& value : identity.values) {
    if (!value.is_file) continue;
    Digest digest;
    if (comm.is_root()) digest.add_file(folder / value.text);
    value.text = comm.broadcast(digest.text());
  }
  return identity;
}

std::string digest_of(const HostMesh& mesh) {
  Digest digest;
  digest.add_list(mesh.points);
  for (const Block& block : mesh.blocks.values) digest.add_list(block.nodes);
  for (const Group& group : mesh.groups) {
    for (const std::string& name : group.names) digest.add(name + "\n");
    for (const std::vector<Index>& members : group.members.values) digest.add_list(members);
  }
  return digest.text();
}

std::string footing_of(const Part* part) {
  static const std::string program = [] {
    Digest digest;
    digest.add_file("/proc/self/exe");
    return digest.text();
  }();
  Digest digest;
  digest.add(program);
  if (part == nullptr) return digest.text();
  digest.add_list(part->mesh.node_tags).add_list(part->node_owners).add(std::to_string(part->owned_cell_count()));
  for (const Block& block : part->mesh.blocks.values) digest.add_list(block.nodes);
  return digest.text();
}

}  // namespace sprue::driver
