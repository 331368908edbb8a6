"""Whether a kernel's data reach another block or the host before the word that announces them does. The sequences are
those of the memory model in LLVM's "User Guide for AMDGPU Backend". Each check yields the faults that it finds."""
from __future__ import annotations

import re
from typing import Iterator

from code_objects import Function, Instruction

STORE = r"(global|flat)_store"
ATOMIC = r"(global|flat)_atomic"

# How far the stores so far have come, on one path through the code.
NONE, ISSUED, CACHED, LEAVING, RELEASED = range(5)


def family(function: Function) -> str:
    return re.sub(r"^gfx(9[45]|1\d).+", r"gfx\1", function.architecture).replace("gfx95", "gfx94")


def writes_back(function: Function, to_host: bool) -> str | None:
    """The pattern of the instruction that empties the L2 cache far enough, if the other side does not share that."""
    if family(function) == "gfx94":  # each die has its own
        return "buffer_wbl2 sc0 sc1" if to_host else "buffer_wbl2 .*sc1"
    if family(function) == "gfx12" and to_host:
        return "global_wb scope:SCOPE_SYS"
    return "buffer_wbl2" if family(function) == "gfx90a" and to_host else None


def awaits_stores(function: Function, text: str) -> bool:
    pattern = {"gfx10": "s_waitcnt_vscnt null, 0x0", "gfx11": "s_waitcnt_vscnt null, 0x0",
               "gfx12": r"s_wait_storecnt\w* 0x0"}.get(family(function), r"s_waitcnt .*vmcnt\(0\)")
    return bool(re.match(pattern, text))


def text_of(instruction: Instruction) -> str:
    return f"{instruction.operation} {instruction.operands}"


def progress(function: Function, to_host: bool) -> list[set[int]]:
    """For each instruction, how far the stores before it may have come."""
    write_back = writes_back(function, to_host)

    def step(state: int, text: str) -> int:
        if re.match(STORE, text):
            return ISSUED
        if write_back and re.match(write_back, text):
            return LEAVING
        if not awaits_stores(function, text):
            return state
        return {ISSUED: CACHED if write_back else RELEASED, LEAVING: RELEASED}.get(state, state)

    states: list[set[int]] = [set() for _ in function.code]
    waiting = [(0, NONE)]
    while waiting:
        at, state = waiting.pop()
        if state not in states[at]:
            states[at].add(state)
            after = step(state, text_of(function.code[at]))
            waiting += ((successor, after) for successor in function.code[at].successors)
    return states


def places(function: Function, pattern: str) -> list[int]:
    return [n for n, each in enumerate(function.code) if re.match(pattern, text_of(each))]


def before_barrier(function: Function, start: int) -> set[int]:
    """What may run after the instruction at `start`, until the block next meets."""
    seen: set[int] = set()
    waiting = list(function.code[start].successors)
    while waiting:
        at = waiting.pop()
        if at not in seen and not function.code[at].operation.startswith("s_barrier"):
            seen.add(at)
            waiting += function.code[at].successors
    return seen


def releases(function: Function, announcement: str) -> Iterator[str]:
    states, found = progress(function, False), places(function, announcement)
    enough = {RELEASED} if writes_back(function, False) else {NONE, RELEASED}
    if not found or any(states[at] - enough for at in found):
        yield "tells other blocks before its stores have been written back"


def fence(function: Function) -> Iterator[str]:
    yield from releases(function, f"{ATOMIC}_add")


def arrival(function: Function) -> Iterator[str]:
    """A block counts itself in, and the last one reads what the others stored."""
    yield from releases(function, f"{ATOMIC}_inc")
    needed = {"gfx94": ["buffer_inv .*sc1"], "gfx10": ["buffer_gl0_inv", "buffer_gl1_inv"],
              "gfx11": ["buffer_gl0_inv", "buffer_gl1_inv"],
              "gfx12": ["global_inv scope:SCOPE_(DEV|SYS)"]}.get(family(function), ["buffer_wbinvl1"])
    for at in places(function, f"{ATOMIC}_inc"):
        if not all(before_barrier(function, at) & set(places(function, pattern)) for pattern in needed):
            yield "reads other blocks' stores without invalidating its caches"


def delivery(function: Function) -> Iterator[str]:
    """The host polls a 32-bit word, which is the last that its thread stores and the only one that is volatile."""
    states = progress(function, True)
    enough = {RELEASED} if writes_back(function, True) else {NONE, RELEASED}
    if not any(RELEASED in states[at] and states[at] <= enough for at in places(function, "flat_store_(dword|b32) ")):
        yield "tells the host before its stores have been written back"


def look_back(function: Function) -> Iterator[str]:
    """A scan's tagged words need no fence, but must be moved whole, and past the caches that blocks do not share."""
    load, store = {"gfx94": ("sc1", "sc1"), "gfx10": ("glc dlc", ""),
                   "gfx12": ("SCOPE_(DEV|SYS)",) * 2}.get(family(function), ("glc", ""))
    polls = {at for pause in places(function, "s_sleep") for at in places(function, "(global|flat)_load")
             if at in before_barrier(function, pause) and pause in before_barrier(function, at)}
    if not polls or not polls <= set(places(function, f"(global|flat)_load_(dwordx2|b64) .*{load}")):
        yield "waits for another block through its own cache"
    if not places(function, f"{STORE}_(dwordx2|b64) .*{store}"):
        yield "publishes to other blocks through its own cache"
