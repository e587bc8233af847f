#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace sprue::test {

/// It takes any bytes as far as a run would before it solves, and returns or throws an InputError. It may write files
/// into the folder.
using Parser = void (*)(const std::string& bytes, const std::filesystem::path& folder);

/// Every reader that Sprue has of its own, by the name of its folder of samples.
const std::map<std::string, Parser>& parsers();

/// False if the bytes were refused. Any other failure is thrown on.
bool is_read(Parser parser, const std::string& bytes, const std::filesystem::path& folder);

}  // namespace sprue::test
