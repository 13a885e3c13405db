// The bundled plugins, called in process through the C ABI.

#pragma once

#include <string>
#include <vector>

#include "puzzled/abi.h"
#include "puzzled/v1/solver.pb.h"

namespace puzzled::fuzz {

struct Plugin {
  // Under small limits. Aborts unless the plugin gives an answer or refuses the input: any other
  // end, or a response that does not parse, is its bug. Returns the status and merges the
  // responses.
  int Call(const char* method, const std::vector<std::string>& requests,
           google::protobuf::MessageLite& response) const;

  const puzzled_plugin* table;
  v1::Solver description = {};
};

const std::vector<Plugin>& Plugins();

}  // namespace puzzled::fuzz
