#pragma once

// Fixtures for files that must be meshed.

#include <cstdlib>

#include "io/mesh/mesher.hpp"
#include "tests/io/mesh/loading.hpp"

namespace sprue::test {

/// Sets an environment variable for as long as it lives.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    setenv(name, value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// It has a mesh cache of its own.
class Geometry : public Loading {
 protected:
  const std::filesystem::path cache = folder.path() / "cache";
  const Variable cache_variable{"SPRUE_MESH_CACHE", cache.string()};
};

class Gmsh : public Geometry {
 protected:
  void SetUp() override {
    if (!io::find_mesher()) GTEST_SKIP() << "there is no sprue-mesher";
  }
};

}  // namespace sprue::test
