// How a client and the private daemon that it starts find each other. They share a socket pair, so
// there is no address for anyone else to reach, and no file to leave behind.

#pragma once

namespace puzzled {

inline constexpr char kPrivateFlag[] = "--private";
inline constexpr char kOnlySolverFlag[] = "--only";

enum PrivateDaemonDescriptor { kClientDescriptor = 3, kClientLifelineDescriptor };

}  // namespace puzzled
