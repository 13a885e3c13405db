// How a client and the private daemon that it starts find each other. They share a socket pair, so
// there is no address for anyone else to reach, and no file to leave behind.
//
// The Python package starts one too, and may be of another release. So keep what it uses.

#pragma once

namespace puzzled {

inline constexpr char kPrivateFlag[] = "--private";
inline constexpr char kKeepLimitsFlag[] = "--keep-limits";
inline constexpr char kOnlySolverFlag[] = "--only";
inline constexpr char kPluginFileFlag[] = "--plugin-file";
inline constexpr char kSkipExampleFlag[] = "--skip-example";

// The client has these too, and passes them on.
inline constexpr char kSandboxFlag[] = "--sandbox";
inline constexpr char kNoSandboxFlag[] = "--no-sandbox";
inline constexpr char kTableMemoryFlag[] = "--max-table-memory";

enum PrivateDaemonDescriptor { kClientDescriptor = 3, kClientLifelineDescriptor };

}  // namespace puzzled
