#pragma once

#include <cstddef>
#include <cstdint>

// A trace is the program's syntax tree and then a run of events. Each event is an Op byte and its operands.
// Numbers are varints, and text is a length and UTF-8. Only what changed is recorded.
namespace pal::trace {

enum class Op : std::uint8_t {
    Name,   ///< text: defines the next name id
    Enter,  ///< function's name id
    Leave,  ///<
    Set,    ///< name id, value: in the innermost frame
    SetIn,  ///< frame depth, name id, value
    Unset,  ///< frame depth, name id
    New,    ///< object id, ObjectKind, name ids of its type and of the text before and after its items
    Fill,   ///< object id, count, values: the items that a new object was found with
    Splice, ///< object id, start, how many items go, count, values: a change made in place
    Drop,   ///< object id, which is then free for another
    Output, ///< bytes printed so far
    Return, ///< value
    Raise,  ///< value
    Begin,  ///< what came before was preloaded
    Step,   ///< This and every higher code is a stepCode: the events since the last one are that step's
};

enum class Tag : std::uint8_t {
    None,
    False,
    True,
    Int,    ///< zigzag varint
    Float,  ///< 8 bytes
    Text,   ///< type's name id, characters left out, repr text
    Field,  ///< name id: the key of a Record's item
    Object, ///< object id
};

enum class ObjectKind : std::uint8_t {
    Sequence, ///< list, deque
    Tuple,
    Set,
    Dict,    ///< Keys and values alternate.
    Record,  ///< Fields and values alternate.
    Foreign, ///< A library's changeable object; its one item is its repr.
};

enum class StepKind : std::uint8_t {
    Line,   ///< A line, up to its end or to its first call of the program's own code.
    Call,   ///< A function is entered and its arguments are bound.
    Resume, ///< More of a line, after such a call has returned.
};

/// Why a trace ends before its program did.
enum class Cut : std::uint8_t { No, TooLarge, TooSlow, Damaged };

constexpr std::uint32_t stepCode(int line, StepKind kind) {
    return static_cast<std::uint32_t>(Op::Step) +
           (static_cast<std::uint32_t>(line) << 2 | static_cast<std::uint32_t>(kind));
}

constexpr int maxLine = (1 << 16) - 1;
constexpr std::size_t maxDepth = (1 << 14) - 1;
constexpr std::size_t maxObjects = 1 << 22;
constexpr std::size_t maxSteps = 20'000'000;

} // namespace pal::trace
