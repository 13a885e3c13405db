#pragma once

namespace puzzled {

// Begins the message of a call that was refused for lack of room. The client retries those less.
inline constexpr char kOverloaded[] = "overloaded: ";

}  // namespace puzzled
