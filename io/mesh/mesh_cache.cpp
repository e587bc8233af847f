#include "io/mesh/mesh_cache.hpp"

#include <algorithm>
#include <cstdlib>

#include "core/base/digest.hpp"
#include "core/base/files.hpp"

namespace sprue::io {
namespace {

// Raise it with every change to sprue-mesher that alters its meshes. Gmsh's own version is left out of the key, since
// a build without Gmsh must arrive at the same one.
constexpr const char* recipe = "sprue-mesher 2";

// A study of a geometry leaves a mesh for each of its runs.
constexpr std::uintmax_t most_cached_bytes = 2'000'000'000;

std::string digest(std::string_view bytes) { return Digest().add(bytes).text(); }

// A section that readers of MSH pass over.
std::string seal_of(std::string_view msh) { return "$SprueChecksum\n" + digest(msh) + "\n$EndSprueChecksum\n"; }

std::filesystem::path from_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

std::filesystem::path mesh_cache_folder() {
  if (auto folder = from_environment("SPRUE_MESH_CACHE"); !folder.empty()) return folder;
  if (const auto folder = from_environment("SPRUE_CACHE"); !folder.empty()) return folder / "meshes";
  if (const auto folder = from_environment("XDG_CACHE_HOME"); !folder.empty()) return folder / "sprue/meshes";
  if (const auto folder = from_environment("HOME"); !folder.empty()) return folder / ".cache/sprue/meshes";
  return {};
}

void trim_mesh_cache(const std::filesystem::path& folder, std::uintmax_t bytes) {
  struct Stored {
    std::filesystem::path path;
    std::filesystem::file_time_type used;
    std::uintmax_t size;
  };
  std::vector<Stored> entries;
  const std::size_t name_size = digest("").size();
  std::error_code failure;
  for (std::filesystem::directory_iterator file(folder, failure), end; !failure && file != end;
       file.increment(failure)) {
    if (file->path().extension() != ".msh" || file->path().stem().string().size() != name_size) continue;
    std::error_code is_gone;  // another run may be trimming too
    Stored entry{file->path(), file->last_write_time(is_gone), file->file_size(is_gone)};
    if (!is_gone) entries.push_back(std::move(entry));
  }
  std::sort(entries.begin(), entries.end(), [](const Stored& a, const Stored& b) { return a.used > b.used; });
  std::uintmax_t total = 0;
  for (const Stored& entry : entries) {
    total += entry.size;
    if (total > bytes && &entry != &entries.front()) std::filesystem::remove(entry.path, failure);
  }
}

CacheEntry::CacheEntry(const std::vector<std::string>& ingredients) {
  std::string digests = recipe;
  for (const std::string& ingredient : ingredients) digests += digest(ingredient);
  if (const std::filesystem::path folder = mesh_cache_folder(); !folder.empty())
    path_ = folder / (digest(digests) + ".msh");
}

std::optional<std::string> CacheEntry::read() const {
  std::string bytes;
  try {
    bytes = read_file(path_, {});
  } catch (const InputError&) {
    return std::nullopt;
  }
  const std::size_t seal_size = seal_of("").size();
  if (bytes.size() < seal_size) return std::nullopt;
  const std::string seal = bytes.substr(bytes.size() - seal_size);
  bytes.resize(bytes.size() - seal_size);
  if (seal != seal_of(bytes)) return std::nullopt;
  std::error_code is_read_only;
  std::filesystem::last_write_time(path_, std::filesystem::file_time_type::clock::now(), is_read_only);
  return bytes;
}

bool CacheEntry::write(const std::string& msh) const {
  std::error_code failure;
  std::filesystem::create_directories(path_.parent_path(), failure);
  if (failure) return false;
  try {
    WholeFile file(path_);
    file.write(msh);
    file.write(seal_of(msh));
    file.commit();
  } catch (const MachineError&) {
    return false;
  }
  // A folder that was named for meshes may be all that a build without Gmsh has.
  if (from_environment("SPRUE_MESH_CACHE").empty()) trim_mesh_cache(path_.parent_path(), most_cached_bytes);
  return true;
}

}  // namespace sprue::io
