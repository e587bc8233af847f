#include "tests/io/mesh/loading.hpp"

#include <sstream>

#include "core/base/words.hpp"
#include "core/mesh/description.hpp"
#include "io/deck/deck.hpp"
#include "io/mesh/load.hpp"

namespace sprue::test {

HostMesh Loading::load(const std::string& keys) {
  const Section deck = io::parse_deck("mesh: {" + keys + "}", "deck.yaml");
  const Key key = key::table("", "A deck.", {io::mesh_key()});
  std::ostringstream stream;
  Log log(stream, false);
  HostMesh mesh = io::load_mesh(Entry::checked(deck, key)["mesh"], folder.path(), needs, log);
  said = stream.str();
  return mesh;
}

HostMesh Loading::load_file(const std::string& name, const std::string& bytes, const std::string& more) {
  folder.write(name, bytes);
  return load("file: " + name + (more.empty() ? "" : ", " + more));
}

testing::AssertionResult Loading::refuses(const std::string& name, const std::string& bytes,
                                          const std::vector<std::string>& phrases) {
  return is_refused([&] { load_file(name, bytes); }, phrases);
}

testing::AssertionResult Loading::refuses_keys(const std::string& keys, const std::vector<std::string>& phrases) {
  return is_refused([&] { load(keys); }, phrases);
}

std::string members(const HostMesh& mesh, const std::string& group) {
  return describe_members(find_group(mesh, {group}));
}

testing::AssertionResult has_node(const HostMesh& mesh, GlobalIndex tag, const Vec3& expected) {
  const auto found = std::find(mesh.node_tags.begin(), mesh.node_tags.end(), tag);
  if (found == mesh.node_tags.end()) return testing::AssertionFailure() << "there is no node " << tag;
  const Vec3& point = mesh.points[found - mesh.node_tags.begin()];
  if (norm(point - expected) < 1e-12) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "node " << tag << " is at " << words::position(point);
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, testing::HasSubstr(from));
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

}  // namespace sprue::test
