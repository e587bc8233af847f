#include "apps/predict/machine.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/base/files.hpp"
#include "core/base/words.hpp"

namespace sprue::predict {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* how_to_make = "Make the file with 'sprue bench machine', and edit only its numbers.";
constexpr double positive = 1e-12;

// Calls `field(key, member, least)` for each number that a file must have. One list serves writing and reading.
template <class Described, class Field>
void for_each_number(Described& machine, const Field& field) {
  field("cores", machine.cores, 1);
  field("gpus", machine.gpus, 0);
  field("memory", machine.memory, positive);
  field("gpu_memory", machine.gpu_memory, 0);
  field("idle_memory", machine.idle_memory, 0);
  field("cache", machine.cache, 0);
  field("bandwidth", machine.bandwidth, positive);
  field("core_bandwidth", machine.core_bandwidth, positive);
  field("launch", machine.launch, 0);
  field("reduction", machine.reduction, 0);
  field("message", machine.message, 0);
  field("network_message", machine.network_message, 0);
  field("network_bandwidth", machine.network_bandwidth, positive);
  field("timed_ranks", machine.timed_ranks, 1);
}

template <class Described, class Field>
void for_each_factor(Described& fitness, const Field& field) {
  field("efficiency", fitness.efficiency, positive);
  field("overhead", fitness.overhead, 0);
  field("stalls", fitness.stalls, 0);
  field("waiting", fitness.waiting, 0);
}

Json parsed(const std::filesystem::path& file) {
  const std::string text = to_utf8(read_file(file, {"", 0, "--machine"}));
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const auto end = text.begin() + static_cast<std::ptrdiff_t>(std::min(error.byte, text.size()));
    throw InputError({file.string(), std::count(text.begin(), end, '\n') + 1}, "this is not JSON", how_to_make);
  } catch (const Json::out_of_range&) {
    throw InputError({file.string()}, "a number is too large", how_to_make);
  }
}

// A table of the file, each of whose keys must be asked for.
class Table {
 public:
  Table(const Json& json, Place place) : json_(json), place_(std::move(place)) {
    if (!json.is_object()) throw InputError(place_, "this must be a table", how_to_make);
  }

  void refuse_keys_beyond(const Json& known) const {
    std::vector<std::string> names;
    for (const auto& item : known.items()) names.push_back(item.key());
    for (const auto& item : json_.items()) {
      if (known.contains(item.key())) continue;
      const std::optional<std::string> meant = words::nearest(item.key(), names);
      throw InputError(where(item.key()), "this key is not known",
                       meant ? "Did you mean '" + *meant + "'?" : how_to_make);
    }
  }

  bool has(const std::string& key) const { return json_.contains(key); }
  const Json& at(const std::string& key) const {
    if (!has(key)) throw InputError(where(key), "this is missing", how_to_make);
    return json_[key];
  }
  Table table(const std::string& key) const { return {at(key), where(key)}; }

  template <class T>
  void read(const std::string& key, T& value, double least) const {
    const Json& given = at(key);
    const bool is_count = std::is_integral_v<T>;
    if (!(is_count ? given.is_number_integer() && given < 1e9 : given.is_number()) || given < least)
      throw InputError(where(key),
                       fmt::format("this must be a {}number, {}", is_count ? "whole " : "",
                                   least > 0 ? "above 0" : "and not negative"),
                       "Give it in bytes and seconds, without a unit.");
    value = given.get<T>();
  }

 private:
  Place where(const std::string& key) const { return {place_.file, 0, place_.key + "." + key}; }

  const Json& json_;
  Place place_;
};

}  // namespace

Json to_json(const Machine& machine) {
  Json json{{"name", machine.name}, {"has_threads", machine.has_threads}};
  for_each_number(machine, [&](const char* key, auto value, double /*least*/) { json[key] = value; });
  json["first_launches"] = machine.first_launches;
  json["physics"] = Json::object();
  for (const auto& [physics, fitness] : machine.fitness) {
    Json& factors = json["physics"][physics];
    for_each_factor(fitness, [&](const char* key, double value, double /*least*/) { factors[key] = value; });
  }
  return json;
}

Machine read_machine(const std::filesystem::path& file) {
  const Json whole = parsed(file);
  if (!whole.contains("machine") && !whole.contains("cores"))
    throw InputError({file.string()}, "it describes no machine", how_to_make);
  const Table table(whole.contains("machine") ? whole["machine"] : whole, {file.string(), 0, "machine"});
  Machine machine;
  table.refuse_keys_beyond(to_json(machine));
  const Json& name = table.at("name");
  machine.name = name.is_string() ? name.get<std::string>() : name.dump();
  machine.has_threads = table.at("has_threads") != false;
  for_each_number(machine, [&](const char* key, auto& value, double least) { table.read(key, value, least); });
  if (table.has("first_launches")) table.read("first_launches", machine.first_launches, 0);
  const Table physics = table.table("physics");
  for (const auto& item : table.at("physics").items()) {
    const Table factors = physics.table(item.key());
    for_each_factor(machine.fitness[item.key()],
                    [&](const char* key, double& value, double least) { factors.read(key, value, least); });
  }
  return machine;
}

}  // namespace sprue::predict
