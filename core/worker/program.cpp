#include "core/worker/program.h"

#include "core/protocol/messages.h"
#include "core/worker/answer.h"
#include "core/worker/artifacts.h"
#include "core/worker/child.h"
#include "core/worker/record/recorder.h"
#include "core/worker/surroundings.h"
#include "core/worker/syntax_reader.h"

#include <algorithm>
#include <memory>

namespace pal::worker {
namespace {

struct Compiled {
    py::object body;
    py::object lastExpression; ///< Split off the body, when its value may be the answer.
    trace::Node syntax;
};

/// What Python's hooks point at. It is never destroyed, since they do so until the child exits.
struct Run {
    std::optional<AnswerFinder> finder;
    std::optional<Recorder> recorder;
    Compiled compiled;
};

Run& present() {
    static Run& run = *new Run;
    return run;
}

/// Python's own `compile` would first make the class of every kind of syntax node.
py::object compile(const std::string& text, py::handle file, int start, int options = 0) {
    if (text.find('\0') != std::string::npos) {
        PyErr_SetString(PyExc_SyntaxError, "source code cannot contain null bytes");
        throw py::error_already_set();
    }
    PyCompilerFlags flags{PyCF_SOURCE_IS_UTF8 | PyCF_IGNORE_COOKIE | options, PY_MINOR_VERSION};
    return owned(Py_CompileStringObject(text.c_str(), file.ptr(), start, &flags, -1));
}

py::object compileTree(const py::object& tree, const char* mode) {
    return py::module_::import("builtins").attr("compile")(tree, py::handle(programFile()), mode, 0, true);
}

py::object evaluate(const py::object& code) {
    const py::dict globals = programGlobals();
    return owned(PyEval_EvalCode(code.ptr(), globals.ptr(), globals.ptr()));
}

Compiled compileProgram(const std::string& text, bool splitLast, bool readSyntax) {
    if (!splitLast && !readSyntax) {
        return {compile(text, programFile(), Py_file_input)};
    }
    const py::object tree = compile(text, programFile(), Py_file_input, PyCF_ONLY_AST);
    Compiled compiled;
    if (readSyntax) {
        compiled.syntax = readSyntaxTree(tree);
    }
    if (!splitLast) {
        // Parsing again is quicker than turning the tree back.
        compiled.body = compile(text, programFile(), Py_file_input);
        return compiled;
    }
    const py::module_ ast = py::module_::import("_ast");
    const py::list statements = tree.attr("body");
    if (!statements.empty() && py::isinstance(statements[statements.size() - 1], ast.attr("Expr"))) {
        compiled.lastExpression = compileTree(ast.attr("Expression")(statements.attr("pop")().attr("value")), "eval");
    }
    compiled.body = compileTree(tree, "exec");
    return compiled;
}

std::string shortText(py::handle value) {
    try {
        const py::str text(value);
        return utf8(firstCharacters(text, protocol::maxMessageCharacters)) +
               (py::len(text) > protocol::maxMessageCharacters ? "…" : "");
    } catch (const py::error_already_set&) {
        return "(the message cannot be shown)";
    }
}

int innermostProgramLine(const py::object& traceback) {
    int line = 0;
    for (py::object at = traceback; at && !at.is_none(); at = at.attr("tb_next")) {
        const py::object number = at.attr("tb_lineno");
        if (isProgramCode(reinterpret_cast<PyFrameObject*>(at.attr("tb_frame").ptr())) && !number.is_none()) {
            line = std::max(0, number.cast<int>());
        }
    }
    return line;
}

ProgramError describe(const py::error_already_set& error) {
    return {shortText(owned(PyType_GetName(Py_TYPE(error.value().ptr())))), shortText(error.value()),
            innermostProgramLine(error.trace())};
}

Report compileFailure(const py::error_already_set& error) {
    ProgramError described = describe(error);
    if (error.matches(PyExc_SyntaxError)) {
        const py::object line = error.value().attr("lineno");
        described.message = shortText(error.value().attr("msg"));
        described.line = line.is_none() ? 0 : std::max(0, line.cast<int>());
    } else if (error.matches(PyExc_MemoryError) || error.matches(PyExc_RecursionError)) {
        described = {"SyntaxError", "The program is too large or too deeply nested for Python to compile."};
    }
    return {.outcome = Outcome::SyntaxError, .error = described};
}

Report outOfMemory(const Job& job, int line) {
    const std::string limit = std::to_string(job.environment.limits.memoryMb);
    return {.outcome = Outcome::Memory,
            .error = ProgramError{"MemoryError", "The program needs more than " + limit + " MB of memory.", line}};
}

Report runFailure(const Job& job, const py::error_already_set& error) {
    if (error.matches(PyExc_MemoryError)) {
        return outOfMemory(job, innermostProgramLine(error.trace()));
    }
    return {.outcome = isRefusal(error.value()) ? Outcome::Denied : Outcome::RuntimeError, .error = describe(error)};
}

Report answerReport(const py::object& text, std::string source) {
    const bool mayFit = py::len(text) <= maxAnswerBytes;
    releaseCushion();
    if (std::string answer = mayFit ? utf8(text) : ""; mayFit && answer.size() <= maxAnswerBytes) {
        return {.answer = std::move(answer), .answerSource = std::move(source)};
    }
    const std::string message = "The answer is longer than " + std::to_string(maxAnswerBytes >> 20) + " MB.";
    return {.outcome = Outcome::Memory, .error = ProgramError{"AnswerLimit", message}};
}

void prepareFor(const std::string& code) {
    if (drawsFigures(code)) {
        prepareArtifacts("matplotlib");
    }
}

void runSetting(const std::string& setting, const std::string& code) {
    try {
        if (!code.empty()) {
            prepareFor(code);
            evaluate(compile(code, py::str('<' + setting + '>'), Py_file_input));
        }
    } catch (const py::error_already_set& error) {
        const ProgramError cause = describe(error);
        const std::string message = "The template's " + setting + " failed with " + cause.type + ": " + cause.message;
        leaveWith({.outcome = Outcome::RuntimeError, .error = ProgramError{"PreloadError", message}});
    }
}

/// Runs the template's preload and tools, and returns the names that they defined.
std::vector<std::string> preload(const Environment& environment) {
    std::vector<std::string> names;
    if (!environment.preload.empty() || !environment.tools.empty()) {
        runSetting("preload", environment.preload);
        runSetting("tools", environment.tools);
        for (const auto& [name, value] : programGlobals()) {
            if (const std::string text = shortText(name); !text.starts_with("__")) {
                names.push_back(text);
            }
        }
    }
    return names;
}

[[noreturn]] void answerProbe(const Job& job, const std::string& expression, PyFrameObject* frame) {
    try {
        // One namespace, so that a comprehension in the expression sees the locals too.
        const py::dict names = programGlobals().attr("copy")();
        names.attr("update")(owned(PyFrame_GetLocals(frame)));
        const py::object code =
            compile(utf8(py::str(expression).attr("strip")()), py::str("<expression>"), Py_eval_input);
        leaveWith(answerReport(py::repr(owned(PyEval_EvalCode(code.ptr(), names.ptr(), names.ptr()))), "last"));
    } catch (const py::error_already_set& error) {
        Report failed = error.matches(PyExc_SyntaxError) ? compileFailure(error) : runFailure(job, error);
        failed.error->line = 0;
        leaveWith(failed);
    }
}

py::object runToEnd(const Compiled& compiled) {
    return untilExit([&] {
        evaluate(compiled.body);
        return compiled.lastExpression ? evaluate(compiled.lastExpression) : py::object();
    });
}

void startRecording(const Job& job, const Board& board, std::span<char> workspace, const trace::Node& syntax) {
    try {
        Recorder& recorder = present().recorder.emplace(board, workspace, syntax, job.environment.limits);
        if (const auto& probe = job.probe) {
            recorder.breakAfter(probe->step, [&](PyFrameObject* at) { answerProbe(job, probe->expression, at); });
        }
    } catch (const std::length_error&) {
        board.header().cut = trace::Cut::TooLarge;
    }
}

/// Empty if it does not fit.
std::string syntaxBytes(const trace::Node& syntax, std::size_t programBytes) {
    constexpr std::size_t mostForEachByte = 64;
    const std::size_t room = std::min(maxSyntaxBytes, mostForEachByte * (programBytes + 1));
    const auto buffer = std::make_unique_for_overwrite<char[]>(room);
    try {
        trace::ByteWriter out({buffer.get(), room});
        writeSyntax(out, syntax);
        return {buffer.get(), out.size()};
    } catch (const std::length_error&) {
        return {};
    }
}

Report withoutAnswer(const Job& job, const std::vector<Artifact>& artifacts) {
    const auto figures = std::ranges::count(artifacts, Artifact::Kind::Figure, &Artifact::kind);
    if (job.environment.isStage && job.turns == 0 && figures > 0) {
        return {.answer = artifacts.front().name, .answerSource = "figure"};
    }
    return {.outcome = Outcome::NoAnswer,
            .error = ProgramError{"NoAnswer", "The program ended without an answer. " + present().finder->advice()}};
}

Report run(const Job& job, const std::vector<std::string>& preloaded, const Board& board, std::span<char> workspace) {
    // A longer program's tree would take much of its time and memory, and then not fit.
    const bool reportsSyntax = job.syntax && !job.trace && job.program.size() <= maxSyntaxBytes / 16;
    const bool isTurn = job.turns > 0;
    // A turn prints and assigns on its way, so only a rule that the template names can tell that it has ended.
    const bool seeksAnswer = !isTurn || job.environment.answerRule.kind != AnswerRule::Kind::Auto;
    AnswerFinder& finder = present().finder.emplace(job.environment, job.program);
    Compiled& compiled = present().compiled;
    try {
        compiled = compileProgram(job.program, isTurn || finder.needsLastExpression(), job.trace || reportsSyntax);
    } catch (const py::error_already_set& error) {
        return compileFailure(error);
    }
    try {
        prepareFor(job.program);
        if (job.trace) {
            startRecording(job, board, workspace, compiled.syntax);
        }
        const py::object last = runToEnd(compiled);
        const auto found = seeksAnswer ? finder.find(board, last) : std::nullopt;
        PyEval_SetTrace(nullptr, nullptr);
        if (isTurn && last && !last.is_none()) {
            py::print(last);
        }
        const bool passesOn = found && job.environment.isStage && job.environment.format == Format::Plain;
        py::object text = passesOn ? tableSummary(found->value) : py::object();
        if (found && !text) {
            text = finder.textOf(*found);
        }
        auto artifacts = gatherArtifacts(job.environment, preloaded, found ? found->value : py::object());
        Report report = found ? answerReport(text, found->source) : withoutAnswer(job, artifacts);
        report.syntax = found && reportsSyntax ? syntaxBytes(compiled.syntax, job.program.size()) : "";
        report.artifacts = std::move(artifacts);
        return report;
    } catch (const py::error_already_set& error) {
        PyEval_SetTrace(nullptr, nullptr);
        releaseCushion();
        return runFailure(job, error);
    }
}

} // namespace

void warmCompiler() {
    // Python caches what it looks up for each kind of node, so this has the usual kinds.
    compileProgram("import math\n"
                   "from datetime import date\n"
                   "def f(a):\n"
                   "    b = [-a, (a, {1: f'{a}'})]\n"
                   "    for c in b:\n"
                   "        while c[0] < 1 and math.floor(c, d=2):\n"
                   "            if a: a += 1.5 * a\n"
                   "    return [c if a else 2 for c in b]\n"
                   "f(1)",
                   true, true);
}

Report runProgram(const Job& job, const Board& board, std::span<char> workspace) {
    try {
        allowModules(job.environment.modules);
        static const std::vector<std::string> preloaded = preload(job.environment);
        Report report = run(job, preloaded, board, workspace);
        if (job.probe) {
            report = {.outcome = Outcome::NoAnswer,
                      .error = ProgramError{"NoAnswer", "Run again, the program did not reach this step."}};
        }
        report.preloaded = preloaded;
        return report;
    } catch (const std::bad_alloc&) {
        releaseCushion();
        return outOfMemory(job, 0);
    }
}

void prepareNextTurn() {
    PyEval_SetProfile(nullptr, nullptr);
    if (auto& recorder = present().recorder) {
        recorder->finish();
        recorder.reset();
    }
    renewProgramFile();
}

} // namespace pal::worker
