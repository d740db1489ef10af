#include "core/worker/surroundings.h"

#include "core/worker/child.h"
#include "core/worker/given.h"
#include "core/worker/interpreter.h"

#include <algorithm>

namespace pal::worker {
namespace {

using namespace py::literals;

std::span<const std::string> allowedModules;
py::handle moduleNotAllowed;

bool isAllowed(const std::string& module) {
    return module == "__future__" || std::ranges::any_of(allowedModules, [&](const std::string& allowed) {
               return allowed == "*" || allowed == module || module.starts_with(allowed + '.') ||
                      allowed.starts_with(module + '.');
           });
}

py::cpp_function guardedImport(py::handle realImport) {
    return {[realImport](const py::args& arguments, const py::kwargs& keywords) {
        // C code that loads its own helpers, as strptime does, passes a list where an import statement never does.
        const bool fromLibrary = arguments.size() > 3 && py::isinstance<py::list>(arguments[3]);
        const std::string module = arguments.empty() ? "" : py::str(arguments[0]);
        if (fromLibrary || isAllowed(module)) {
            py::object imported = realImport(*arguments, **keywords);
            seedRandomIfLoaded();
            adaptSqliteIfLoaded();
            return imported;
        }
        std::string choices;
        for (const std::string& allowed : allowedModules) {
            choices += (choices.empty() ? " You may use " : ", ") + allowed;
        }
        const std::string advice = choices.empty() ? " No module may be imported." : choices + '.';
        PyErr_SetString(moduleNotAllowed.ptr(), ("The module '" + module + "' is not available." + advice).c_str());
        throw py::error_already_set();
    }};
}

template <typename MakeException>
py::cpp_function raising(MakeException make) {
    return {[make](const py::args& arguments, const py::kwargs&) {
        const py::object exception = make(arguments);
        PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
        throw py::error_already_set();
    }};
}

py::dict friendlyBuiltins() {
    py::dict builtins = py::module_::import("builtins").attr("__dict__").attr("copy")();
    builtins["__import__"] = guardedImport(py::object(builtins["__import__"]).release());
    builtins["open"] = raising([](const py::args&) {
        return py::handle(PyExc_PermissionError)(EACCES, "Files are not available. Put the data in the program.");
    });
    builtins["fetch"] = fetchFunction();
    builtins["input"] = raising([](const py::args&) {
        return py::handle(PyExc_EOFError)("Nobody can type input here. Take the values from the question.");
    });
    for (const char* name : {"exit", "quit"}) {
        builtins[name] = raising([](const py::args& arguments) { return py::handle(PyExc_SystemExit)(*arguments); });
    }
    return builtins;
}

py::object streamTo(const Board& board, bool (Board::*print)(std::string_view) const, std::size_t limit) {
    const py::cpp_function write([&board, print, limit](const py::object& data) {
        const py::bytes bytes = owned(PyBytes_FromObject(data.ptr()));
        if (!(board.*print)(std::string_view(bytes))) {
            const std::string message = "The program printed more than " + std::to_string(limit >> 20) + " MB.";
            leaveWith(
                {.outcome = Outcome::Memory, .error = ProgramError{"OutputLimit", message, currentProgramLine()}});
        }
        return py::len(bytes);
    });
    const py::module_ io = py::module_::import("_io");
    const py::dict methods("write"_a = write, "writable"_a = py::cpp_function([] { return true; }));
    const py::object sink = py::handle(reinterpret_cast<PyObject*>(&PyType_Type))(
        "CapturedOutput", py::make_tuple(io.attr("_RawIOBase")), methods)();
    return io.attr("TextIOWrapper")(sink, "encoding"_a = "utf-8", "errors"_a = "backslashreplace",
                                    "write_through"_a = true);
}

} // namespace

void prepareSurroundings(const Board& board) {
    moduleNotAllowed = owned(PyErr_NewException("pal.ModuleNotAllowed", PyExc_ModuleNotFoundError, nullptr)).release();
    programGlobals()["__builtins__"] = friendlyBuiltins();
    const py::module_ sys = py::module_::import("sys");
    sys.attr("stdout") = streamTo(board, &Board::print, maxOutputBytes);
    sys.attr("stderr") = streamTo(board, &Board::printError, maxErrorOutputBytes);
    sys.attr("__stdout__") = sys.attr("stdout");
    sys.attr("__stderr__") = sys.attr("stderr");
}

void allowOpen() {
    programGlobals()["__builtins__"]["open"] = py::module_::import("builtins").attr("open");
}

py::dict programGlobals() {
    static const py::handle globals = py::object(py::module_::import("__main__").attr("__dict__")).release();
    return py::reinterpret_borrow<py::dict>(globals);
}

void allowModules(std::span<const std::string> modules) {
    allowedModules = modules;
}

bool isRefusal(py::handle exception) {
    // A PermissionError that the program raises itself has no error number.
    return py::isinstance(exception, moduleNotAllowed) || isBeyondWhatIsGiven(exception) ||
           (py::isinstance(exception, PyExc_PermissionError) && !exception.attr("errno").is_none());
}

} // namespace pal::worker
