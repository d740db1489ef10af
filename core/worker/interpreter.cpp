#include "core/worker/interpreter.h"

#include "core/worker/artifacts.h"
#include "core/worker/confine/confinement.h"
#include "core/worker/prefault.h"
#include "core/worker/python.h"

#include <pybind11/eval.h>

#include <cstdlib>
#include <map>
#include <sstream>

namespace pal::worker {
namespace {

void verify(PyStatus status) {
    if (PyStatus_Exception(status) != 0) {
        throw std::runtime_error(std::string("Python did not start: ") + (status.err_msg ? status.err_msg : ""));
    }
}

/// A first call loads much that importing does not.
const std::map<std::string, const char*> warmUps{
    {"jsonschema", "import jsonschema\n"},
    {"matplotlib", "import io, numpy, matplotlib.pyplot as plt\n"
                   "plt.bar(['a'], [1])\n"
                   "plt.savefig(io.BytesIO())\n"
                   "plt.close()\n"
                   "numpy.random.seed(0)\n"},
    {"numpy", "import numpy\n"
              "str(numpy.arange(3.0))\n"
              "numpy.random.seed(0)\n"},
    {"pandas", "import numpy, pandas\n"
               "str(pandas.DataFrame({'k': ['a'], 'v': [1]}).groupby('k').sum())\n"
               "numpy.random.seed(0)\n"},
    {"sympy", "import sympy\n"
              "x, y = sympy.symbols('x y')\n"
              "str((sympy.solve(sympy.Eq(2 * x + 1, 3.5), x), sympy.solve([x + y - 3, x - y - 1], [x, y])))\n"
              "sympy.core.random.seed(0)\n"},
};

} // namespace

std::vector<std::string> startInterpreter(const std::string& packages) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    verify(Py_PreInitialize(&preconfig));
    prefaultForStart();

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.write_bytecode = 0;
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    verify(PyConfig_SetBytesString(&config, &config.executable, PAL_PYTHON_EXECUTABLE));
    verify(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);

    // Python has taken its copy of the environment, so only the numeric libraries see these.
    for (const char* name : {"OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"}) {
        setenv(name, "1", 1);
    }

    const py::module_ sys = py::module_::import("sys");
    sys.attr("set_int_max_str_digits")(0);
    py::list path = sys.attr("path");
    if (!packages.empty()) {
        path.append(packages);
    }
    std::istringstream siteFolders(PAL_PYTHON_SITE_FOLDERS);
    for (std::string folder; std::getline(siteFolders, folder, ':');) {
        path.append(folder);
    }

    std::vector<std::string> readable = systemLibraries();
    readable.emplace_back("/usr/share/matplotlib");
    for (const char* folder : {"/lib", "/share/zoneinfo"}) {
        readable.push_back(utf8(sys.attr("base_prefix")) + folder);
    }
    for (const py::handle folder : path) {
        readable.push_back(utf8(folder));
    }
    return readable;
}

void warmInterpreter(const std::vector<std::string>& libraries) {
    for (const std::string& library : libraries) {
        try {
            prepareArtifacts(library);
            py::exec(warmUps.at(library), py::dict());
        } catch (const py::error_already_set&) {
            continue;
        }
    }
    seedRandomIfLoaded();
}

void freezeObjects() {
    const py::module_ gc = py::module_::import("gc");
    gc.attr("freeze")();
    // With nothing left to look at, this only empties the lists of spare objects, which lie all over those pages.
    gc.attr("collect")();
}

void seedRandomIfLoaded() {
    static bool seeded = false;
    if (const py::handle random = seeded ? nullptr : PyDict_GetItemString(PyImport_GetModuleDict(), "random")) {
        random.attr("seed")(0);
        seeded = true;
    }
}

std::string pythonVersion() {
    const std::string version = Py_GetVersion();
    return version.substr(0, version.find(' '));
}

} // namespace pal::worker
