#pragma once

#include <string>
#include <vector>

namespace pal::worker {

/// Starts CPython, isolated from the user's settings and with a fixed hash seed. Returns what it needs to read.
/// `packages`, if there is one, is searched before the system's folders. Its .pth files are not run.
std::vector<std::string> startInterpreter(const std::string& packages);

/// Loads what children would otherwise each load, and seeds the sources of chance.
/// A library that is not installed is passed over: a program's own import will say so.
void warmInterpreter(const std::vector<std::string>& libraries);

/// Keeps a child's collections and new objects off the parent's pages, which then stay shared.
void freezeObjects();

/// Seeds `random` once, after whatever import first loads it. Loading it in the parent would slow every fork.
void seedRandomIfLoaded();

std::string pythonVersion();

} // namespace pal::worker
