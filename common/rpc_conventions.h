// What a client may read from the daemon's errors, beyond their codes.

#pragma once

namespace puzzled {

// Begins the message of a call that was refused for lack of room.
inline constexpr char kOverloaded[] = "overloaded: ";

}  // namespace puzzled
