#include "io/output/summary.hpp"

#include <cstdint>
#include <variant>
#include <vector>

#include <nlohmann/json.hpp>

#include "io/output/escape.hpp"

namespace sprue::io {
namespace {

using Json = nlohmann::ordered_json;

// Raise it when a key is renamed or changes its meaning. Adding keys leaves it as it is.
constexpr int format_version = 1;

struct ToJson {
  Json operator()(std::monostate /*null*/) const { return nullptr; }
  Json operator()(bool value) const { return value; }
  Json operator()(std::int64_t value) const { return value; }
  Json operator()(double value) const { return value + 0.0; }  // adding zero turns -0 into 0
  Json operator()(const std::string& text) const { return valid_utf8(text); }
  Json operator()(const Vec3& point) const {
    return Json::array({(*this)(point.x), (*this)(point.y), (*this)(point.z)});
  }
  Json operator()(const std::vector<std::string>& texts) const {
    Json list = Json::array();
    for (const std::string& text : texts) list.push_back((*this)(text));
    return list;
  }
};

}  // namespace

std::string summary_json(const Results& results) {
  Json root = Json::object();
  root["format"] = format_version;
  root["converged"] = results.converged;
  for (const Results::Item& item : results.items()) {
    Json* node = &root;
    for (const std::string& name : item.key)
      node = node->is_array() ? &(*node)[std::stoul(name)] : &(*node)[valid_utf8(name)];
    *node = std::visit(ToJson(), item.value);
  }
  return root.dump(2) + "\n";
}

}  // namespace sprue::io
