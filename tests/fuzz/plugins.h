// The bundled plugins, called in process through the C ABI.

#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "puzzled/abi.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::fuzz {

struct Plugin {
  // Under small limits. Aborts unless the plugin gives an answer or refuses the input: any other
  // end is its bug.
  std::vector<std::string> CallRaw(const char* method,
                                   const std::vector<std::string>& requests) const;

  // So is a response that does not parse.
  template <typename Response>
  std::vector<Response> Call(const char* method, const std::vector<std::string>& requests) const {
    std::vector<Response> responses;
    for (const std::string& bytes : CallRaw(method, requests)) {
      if (!responses.emplace_back().ParseFromString(bytes)) std::abort();
    }
    return responses;
  }

  const puzzled_plugin* table;
  v1::Solver description = {};
};

const std::vector<Plugin>& Plugins();

}  // namespace puzzled::fuzz
