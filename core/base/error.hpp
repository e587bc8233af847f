#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace sprue {

/// Where something was written: "hull.yaml:9: preforms.skin.porosity". Any part may be missing.
struct Place {
  std::string file = {};
  std::int64_t line = 0;  ///< from 1; 0 if there is none
  std::string key = {};
};

std::string to_string(const Place& place);

/// The program's exit statuses, from 0.
enum class Status { finished, internal_error, bad_input, not_converged, machine_failed, stopped };

/// A failure that has a message for the user. Only `main` prints it.
class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : std::runtime_error(message), status_(status) {}
  Status status() const { return status_; }

 private:
  Status status_;
};

/// Bad input. `cause` is a clause without a full stop, and `fix` is a sentence.
/// A collective function throws it on every rank or on none.
class InputError : public Error {
 public:
  InputError(const Place& place, const std::string& cause, const std::string& fix);
};

/// The machine failed: a full disk, no memory, no device. One rank may throw it alone.
class MachineError : public Error {
 public:
  MachineError(const std::string& cause, const std::string& fix);
};

/// An error that every rank throws, so that they can all end in good order.
class SharedError : public Error {
 public:
  using Error::Error;
};

/// The exception being handled as an Error: exhausted memory is the machine's failure, and anything unforeseen is ours.
Error current_error();

}  // namespace sprue
