// The keys' declarations as a JSON Schema. An editor's YAML types what Sprue reads as text, so a name may come as a
// number, and a number with a unit as a string. Units, formulas and rules between keys are beyond a schema.

#include <nlohmann/json.hpp>

#include "apps/driver/deck.hpp"
#include "apps/driver/driver.hpp"
#include "core/input/units.hpp"

namespace sprue::driver {
namespace {

using Json = nlohmann::ordered_json;
using Kind = Key::Kind;

Json schema_of(const Key& key);

Json of_types(std::initializer_list<const char*> types) { return {{"type", std::vector(types)}}; }

Json either(const Json& one, const Json& other) { return {{"anyOf", Json::array({one, other})}}; }

Json number_schema(const Key& key, const char* type) {
  Json schema = of_types({type, "string"});
  if (key.lower_bound) schema[key.lower_bound_allowed ? "minimum" : "exclusiveMinimum"] = *key.lower_bound;
  if (key.upper_bound) schema["maximum"] = *key.upper_bound;
  if (!key.choices.empty()) schema["examples"] = key.choices;
  return schema;
}

// Where one item is enough, it may stand without brackets.
Json list_schema(const Key& key, const Json& item) {
  const Json list{{"type", "array"}, {"items", item}, {"minItems", key.fewest}, {"maxItems", key.most}};
  return key.fewest <= 1 && key.kind != Kind::rows ? either(list, item) : list;
}

Json row_schema(const Key& key) {
  Json columns = Json::array();
  int required = 0;
  for (const Key& column : key.children) {
    columns.push_back(schema_of(column));
    required += column.is_required ? 1 : 0;
  }
  return {{"type", "array"}, {"items", columns}, {"minItems", required}, {"maxItems", columns.size()}};
}

Json table_schema(const Key& key) {
  Json schema = of_types({"object"});
  if (key.takes_names()) {
    schema["additionalProperties"] = schema_of(key.children.front());
    if (key.is_required) schema["minProperties"] = 1;
  } else {
    schema["additionalProperties"] = false;
    for (const Key& child : key.children) {
      schema["properties"][child.name] = schema_of(child);
      if (child.is_required) schema["required"].push_back(child.name);
    }
  }
  // A key with nothing after it is an empty table.
  const bool is_table = key.kind == Kind::table || key.kind == Kind::named;
  if (is_table && !schema.contains("required") && !schema.contains("minProperties")) schema["type"].push_back("null");
  return schema;
}

Json value_schema(const Key& key) {
  switch (key.kind) {
    case Kind::quantity:
    case Kind::difference:
    case Kind::expression:
      return number_schema(key, "number");
    case Kind::quantities:
    case Kind::expressions:
      return list_schema(key, number_schema(key, "number"));
    case Kind::integer:
      return number_schema(key, "integer");
    case Kind::integers:
      return list_schema(key, number_schema(key, "integer"));
    case Kind::rows:
      return list_schema(key, row_schema(key));
    case Kind::boolean:
      return of_types({"boolean", "string"});
    case Kind::text:
      return of_types({"string", "number", "boolean", "null"});
    case Kind::choice:
      return {{"enum", key.choices}};
    case Kind::unit:
      return of_types({"string"});
    case Kind::table:
    case Kind::named:
      return table_schema(key);
    case Kind::tables:
      return list_schema(key, schema_of(key.children.front()));
    case Kind::verbatim:
      break;
  }
  return Json::object();
}

Json schema_of(const Key& key) {
  const bool has_choice =
      key.kind != Kind::table && key.kind != Kind::named && (key.takes_table() || key.takes_names());
  Json schema = has_choice ? either(value_schema(key), table_schema(key)) : value_schema(key);
  std::string about = key.meaning;
  if (const std::string unit = si_unit(key.dimension); !unit.empty() && key.kind != Kind::unit)
    about += " A bare number is in " + unit + ".";
  if (key.default_value) about += " By default " + *key.default_value + ".";
  if (!about.empty()) schema["description"] = about.substr(about.find_first_not_of(' '));
  return schema;
}

}  // namespace

std::string deck_schema(const std::vector<Physics>& offered) {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", "A deck of Sprue " SPRUE_VERSION},
              {"type", "object"},
              {"required", Json::array({"physics"})}};
  for (const Physics& physics : offered) {
    const Key deck = deck_key(physics, offered);
    schema["properties"]["physics"] = schema_of(*deck.find("physics"));
    Json& branch = schema["allOf"].emplace_back();
    branch["if"]["properties"]["physics"]["const"] = physics.name;
    branch["if"]["required"].push_back("physics");
    branch["then"] = schema_of(deck);
  }
  return schema.dump(2);
}

}  // namespace sprue::driver
