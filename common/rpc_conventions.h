// What a client may read from the daemon's errors, beyond their codes.

#pragma once

namespace puzzled {

// In the trailing metadata of an error that is the daemon's own verdict, and no proxy's.
inline constexpr char kVerdictKey[] = "puzzled-verdict";

// Begins the message of a call that was refused for lack of room.
inline constexpr char kOverloaded[] = "overloaded: ";

}  // namespace puzzled
