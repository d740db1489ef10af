#include "core/worker/given.h"

#include "core/protocol/fetch.h"

#include <pybind11/eval.h>

namespace pal::worker {
namespace {

using namespace py::literals;
using protocol::FetchEnding;

Descriptor fetchLine;
py::handle fetchRefused;
py::handle fetchError;

/// Without `immutable`, a database in WAL mode needs files beside it. Large sorts would need temporary ones.
constexpr const char* readOnlyConnect = R"(
import os, sqlite3
from typing import Any

def connect(database: Any, *arguments: Any, _plain: Any = sqlite3.connect, **options: Any) -> sqlite3.Connection:
    name = os.fsdecode(database)
    if name not in ("", ":memory:"):
        if not name.startswith("file:"):
            name = "file:" + "".join(f"%{byte:02x}" for byte in os.fsencode(name))
        if ":memory:" not in name and "mode=memory" not in name:
            name += ("&" if "?" in name else "?") + "immutable=1"
    connection = _plain(name, *arguments, **{**options, "uri": True})
    connection.execute("PRAGMA temp_store = MEMORY")
    return connection

sqlite3.connect = sqlite3.dbapi2.connect = connect
)";

protocol::FetchMessage askHost(const std::string& address) {
    if (!fetchLine) {
        return {FetchEnding::Refused, "No host is granted. The user can grant one with --allow-host HOST, or in Files "
                                      "and Grants."};
    }
    if (address.size() > protocol::maxAddressBytes) {
        return {FetchEnding::Refused,
                "An address may have at most " + std::to_string(protocol::maxAddressBytes) + " bytes."};
    }
    const auto reply = protocol::writeFetchMessage(fetchLine.get(), {.bytes = address})
                           ? protocol::readFetchMessage(fetchLine.get(), UINT32_MAX)
                           : std::nullopt;
    return reply.value_or(protocol::FetchMessage{FetchEnding::Failed, "The workbench did not answer."});
}

py::object fetch(const py::str& url, bool binary) {
    const auto [ending, bytes] = askHost(utf8(url));
    if (ending != FetchEnding::Body) {
        PyErr_SetString((ending == FetchEnding::Refused ? fetchRefused : fetchError).ptr(), bytes.c_str());
        throw py::error_already_set();
    }
    const py::bytes body(bytes);
    return binary ? py::object(body) : body.attr("decode")("utf-8-sig", "replace");
}

py::handle loadedModule(const char* name) {
    return PyDict_GetItemString(PyImport_GetModuleDict(), name);
}

} // namespace

py::object fetchFunction() {
    fetchRefused = owned(PyErr_NewException("pal.FetchRefused", PyExc_PermissionError, nullptr)).release();
    fetchError = owned(PyErr_NewException("pal.FetchError", PyExc_OSError, nullptr)).release();
    return py::cpp_function(fetch, py::name("fetch"), "url"_a, "binary"_a = false);
}

void useFetchLine(Descriptor line) {
    fetchLine = std::move(line);
}

void adaptSqliteIfLoaded() {
    static bool adapted = false;
    if (!adapted && loadedModule("sqlite3")) {
        adapted = true;
        py::exec(readOnlyConnect, py::dict());
    }
}

bool isBeyondWhatIsGiven(py::handle exception) {
    constexpr int readOnlyDatabase = 8;
    const py::handle sqlite = loadedModule("_sqlite3");
    return py::isinstance(exception, fetchRefused) ||
           (sqlite && py::type::handle_of(exception).is(py::getattr(sqlite, "OperationalError", py::none())) &&
            py::getattr(exception, "sqlite_errorcode", py::none()).is(py::int_(readOnlyDatabase)));
}

} // namespace pal::worker
