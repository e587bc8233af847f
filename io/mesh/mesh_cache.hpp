#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace sprue::io {

/// $SPRUE_MESH_CACHE, or `meshes` in $SPRUE_CACHE, $XDG_CACHE_HOME/sprue or ~/.cache/sprue. Empty if none is set.
std::filesystem::path mesh_cache_folder();

/// Removes the entries that were used longest ago until the rest take at most `bytes`. The latest always stays.
void trim_mesh_cache(const std::filesystem::path& folder, std::uintmax_t bytes);

/// The place in the cache of one mesh. It is an MSH file that ends in a checksum, and runs may share it at any time.
class CacheEntry {
 public:
  /// `ingredients` are all that the mesh depends on.
  explicit CacheEntry(const std::vector<std::string>& ingredients);

  /// Nothing, if it is absent or damaged.
  std::optional<std::string> read() const;
  /// Returns whether it could be written.
  bool write(const std::string& msh) const;

 private:
  std::filesystem::path path_;
};

}  // namespace sprue::io
