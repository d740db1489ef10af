#include "core/worker/artifacts.h"

#include "core/protocol/artifacts.h"
#include "core/worker/child.h"
#include "core/worker/interpreter.h"
#include "core/worker/surroundings.h"

#include <pybind11/eval.h>

namespace pal::worker {
namespace {

using namespace py::literals;

constexpr const char* source =
#include "artifacts.py.inc"
    ;

py::object helper(const char* function) {
    static const py::handle names = [] {
        py::dict made("MAX_OF_A_KIND"_a = maxArtifactsOfAKind, "MAX_BYTES"_a = maxArtifactBytes,
                      "MAX_PIXELS"_a = maxFigurePixels, "MAX_ROWS"_a = maxShownRows,
                      "MAX_PASSED_BYTES"_a = maxPassedTableBytes, "PASSED_TABLE"_a = passedTableName,
                      "PASSED_TYPES"_a = passedTypesName);
        // Not the program's own builtins, which refuse most modules.
        made["__builtins__"] = py::module_::import("builtins");
        py::exec(source, made);
        return made.release();
    }();
    return names[function];
}

bool isLoaded(const char* module) {
    return PyDict_GetItemString(PyImport_GetModuleDict(), module) != nullptr;
}

} // namespace

void prepareArtifacts(std::string_view library) {
    if (library == "matplotlib") {
        helper("load_matplotlib")();
        seedRandomIfLoaded();
    } else if (library == "pandas") {
        helper("tables");
    }
}

py::object tableSummary(py::handle answer) {
    const py::object summary = isLoaded("pandas") ? helper("summary")(answer) : py::object(py::none());
    return summary.is_none() ? py::object() : summary;
}

std::vector<Artifact> gatherArtifacts(const Environment& environment, const std::vector<std::string>& preloaded,
                                      py::handle answer) {
    std::vector<Artifact> artifacts;
    if (!isLoaded("pandas") && !isLoaded("matplotlib")) {
        return artifacts;
    }
    releaseCushion();
    const auto add = [&](Artifact::Kind kind, const py::list& found) {
        for (const py::handle named : found) {
            artifacts.push_back({kind, utf8(named[py::int_(0)]), py::bytes(named[py::int_(1)])});
        }
    };
    py::list given;
    for (const std::string& name : preloaded) {
        given.append(name);
    }
    add(Artifact::Kind::Figure, helper("figures")());
    add(Artifact::Kind::Table,
        helper("tables")(programGlobals(), given, answer ? answer : py::handle(Py_None), environment.isStage));
    return artifacts;
}

} // namespace pal::worker
