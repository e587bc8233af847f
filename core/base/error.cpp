#include "core/base/error.hpp"

#include <new>
#include <string_view>

namespace sprue {
namespace {

std::string sentences(const std::string& place, const std::string& cause, const std::string& fix) {
  return (place.empty() ? "" : place + ": ") + cause + ".\n" + fix;
}

// Kokkos reports a failed allocation as a plain runtime_error, in every version.
bool is_failed_allocation(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ||
         std::string_view(error.what()).find("failed to allocate") != std::string_view::npos;
}

}  // namespace

std::string to_string(const Place& place) {
  std::string text = place.file;
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (!place.key.empty()) text += (text.empty() ? "" : ": ") + place.key;
  return text;
}

InputError::InputError(const Place& place, const std::string& cause, const std::string& fix)
    : Error(Status::bad_input, sentences(to_string(place), cause, fix)) {}

MachineError::MachineError(const std::string& cause, const std::string& fix)
    : Error(Status::machine_failed, sentences("", cause, fix)) {}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::exception& error) {
    if (is_failed_allocation(error))
      return MachineError("The machine ran out of memory",
                          "Use a coarser mesh, or spread the run over more machines or GPUs with mpirun.");
    return {Status::internal_error, sentences("Internal error", error.what(), "Please report it, with the deck.")};
  }
}

}  // namespace sprue
