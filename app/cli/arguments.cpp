#include "app/cli/commands.h"

#include "app/cli/command_line.h"
#include "app/cli/debugger.h"
#include "app/cli/exchange.h"
#include "app/cli/explain.h"
#include "app/cli/run_commands.h"
#include "app/cli/teaching.h"
#include "app/cli/terminal.h"
#include "core/access/giving.h"
#include "core/prompt/header.h"
#include "core/prompt/library.h"

namespace pal::cli {
namespace {

std::string templateHelp() {
    return "A file, or one of: " + shippedTemplateNames().join(", ").toStdString() + " (default: math)";
}

void addQuestion(CLI::App& command, Options& options) {
    command.add_option("question", options.subject, "The question, or - to read it from standard input")->required();
    command.add_option("--var", options.variables, "A further input that the template has a placeholder for")
        ->type_name("NAME=VALUE")
        ->allow_extra_args(false)
        ->take_all();
}

void addModelChoice(CLI::App& command, Options& options) {
    command
        .add_option("-m,--model", options.model,
                    "local (default), local:FILE.gguf, openai:NAME, anthropic:NAME, ollama:NAME or replay:FILE")
        ->type_name("SPEC");
    command.add_option("--base-url", options.baseUrl, "Another server for that provider")->type_name("URL");
}

void addSave(CLI::App& command, Options& options) {
    command.add_option("--save", options.saveFolder, "Write the figures and data frames there, as PNG and CSV")
        ->type_name("FOLDER");
}

void addAsk(CLI::App& app, Options& options) {
    const auto asked = std::make_shared<AskOptions>();
    CLI::App& command = addCommand(
        app, options, [asked](const Options& given) { return ask(given, *asked); }, "ask",
        "Solve one question, with one template or several side by side",
        "palwb ask \"What is the date 45 days before 15 March 2025?\" -t dates\n"
        "  palwb ask \"A van carries 26 crates. How many do 14 carry?\" --compare --bigger");
    command.add_option("-t,--template", asked->templates, templateHelp() + "; repeat it to compare")
        ->type_name("NAME|FILE")
        ->allow_extra_args(false)
        ->take_all();
    command.add_flag("--compare", asked->compare, "A direct answer, a chain of thought and PAL, side by side");
    command.add_flag("--bigger", asked->bigger, "Make the question's numbers bigger first");
    addQuestion(command, options);
    addModel(command, options);
    addLimits(command, options);
    addSave(command, options);
    command.add_option("--html", asked->html, "Also write a page on which the programs can be stepped through")
        ->type_name("FILE");
    command.add_option("--lesson", asked->lesson, "Also add it to a lesson, as its next step")->type_name("FILE");
}

void addLessons(CLI::App& app, Options& options) {
    const auto html = std::make_shared<std::string>();
    CLI::App& command = addCommand(
        app, options, [html](const Options& given) { return lessons(given, *html); }, "lessons",
        "List the lessons, read one, or make a web page of it", "palwb lessons repair --html repair.html");
    CLI::Option* name = command.add_option("lesson", options.subject, "A file, or a built-in lesson's name");
    command.add_option("--html", *html, "Write it as one page that needs no network")->type_name("FILE")->needs(name);
}

using AccessValues = QMap<QString, QStringList>;

/// To each command below `parent` that can run a program.
void addAccess(CLI::App& parent, AccessValues& values) {
    static const QStringList runNone{"models",    "versions",  "import",      "export",    "ablate",       "merge",
                                     "runs list", "runs name", "runs delete", "runs rows", "runs template"};
    const QString prefix = parent.get_parent() == nullptr ? QString() : QString::fromStdString(parent.get_name() + ' ');
    for (CLI::App* command : parent.get_subcommands({})) {
        if (command->get_name().empty() || runNone.contains(prefix + QString::fromStdString(command->get_name()))) {
            continue;
        }
        if (command->get_name() == "runs") {
            addAccess(*command, values);
            continue;
        }
        for (const AccessOption& option : accessOptions()) {
            command->add_option(std::string("--") + option.name)
                ->description(option.purpose)
                ->type_name(option.value)
                ->group("Files and grants")
                ->take_all()
                ->each([&values, name = option.name](const std::string& value) {
                    values[name] << QString::fromStdString(value);
                });
        }
    }
}

Result<> giveAccess(const AccessValues& values) {
    return accessFromOptions(values).map([](const Access& access) {
        setAccess(access);
        if (access.hasGrants()) {
            say(QObject::tr("palwb: Programs may %1.").arg(describeGrants(access)));
        }
    });
}

void addSchema(CLI::App& command, Options& options) {
    command.add_option("--schema", options.schema, "A JSON Schema, an OpenAPI file's schema or an XSD for the answer")
        ->type_name("FILE[#NAME]");
}

} // namespace

CLI::Validator between(double least, double most) {
    return {[=](const std::string& text) {
                bool isNumber = false;
                const double value = QString::fromStdString(text).toDouble(&isNumber);
                const QString wanted = QString("needs a number from %1 to %2").arg(least).arg(most, 0, 'g', 10);
                return isNumber && value >= least && value <= most ? std::string() : wanted.toStdString();
            },
            ""};
}

CLI::App& addCommand(CLI::App& app, Options& options, const Command& command, const char* name, const char* purpose,
                     const std::string& example) {
    CLI::App& added = *app.add_subcommand(name, purpose);
    added.footer("Example:\n  " + example)->callback([&options, command] { options.command = command; });
    added.option_defaults()->take_last();
    if (std::string_view(name) != "debug") {
        added.add_flag("--json", options.json, "Print one JSON value; messages go to standard error");
    }
    return added;
}

void addTemplate(CLI::App& command, Options& options) {
    command.add_option("-t,--template", options.templateName, templateHelp())->type_name("NAME|FILE");
}

void addLimits(CLI::App& command, Options& options) {
    command.add_option("--answer", options.answerRule, std::string("Where the answer is: ") + AnswerRule::spellings)
        ->type_name("RULE");
    addSchema(command, options);
    command.add_option("--timeout", options.timeout, "Time limit for one program (default: 10)")
        ->type_name("SECONDS")
        ->check(between(Limits::minSeconds, Limits::maxSeconds));
    command.add_option("--memory", options.memoryMb, "Memory limit for one program (default: 512)")
        ->type_name("MB")
        ->check(between(Limits::minMemoryMb, Limits::maxMemoryMb));
}

void addModel(CLI::App& command, Options& options) {
    addModelChoice(command, options);
    command.add_option("--attempts", options.attempts, "Programs to try, the first included (default: 3)")
        ->type_name("N")
        ->check(between(1, maxAttempts));
    command.add_option("--turns", options.turns, "The most turns of ReAct (default: 8)")
        ->type_name("N")
        ->check(between(1, maxTurnLimit));
    command.add_option("--samples", options.samples, "Independent solutions, and a majority vote (default: 1)")
        ->type_name("N")
        ->check(between(1, maxSamples));
    command.add_flag("--repair-hints", options.repairHints,
                     "Send hints about a program that ran cleanly back to the model, once");
    command.add_flag("--schema-mode", options.schemaMode,
                     "Where the model writes JSON itself, have the server hold it to the schema");
    command.add_flag("--no-cache", options.noCache, "Ask again, even if the same request's reply is cached");
    command
        .add_option("--temperature", options.temperature,
                    "Sampling temperature (default: the template's; 0, or 0.7 with samples)")
        ->type_name("T")
        ->check(between(0, 2));
}

std::variant<Options, Status> parseArguments(int count, char** arguments) {
    Options options{.templateName = defaultTemplateName};
    CLI::App app("PAL Workbench on the command line: a model writes a Python program, and a sandbox runs it.", "palwb");
    app.set_version_flag("--version", "palwb " PAL_VERSION);
    app.require_subcommand(0, 1);
    app.footer("Example:\n  palwb ask \"What is 15% of 240?\"");

    addAsk(app, options);

    CLI::App& running = addCommand(app, options, exec, "exec", "Run a program in the sandbox, with no model",
                                   "echo 'answer = 6 * 7' | palwb exec - --trace");
    running.add_option("file", options.subject, "The program, or - for standard input")->required();
    running.add_flag("--trace", options.trace, "Show each step and what it changed");
    running.add_option("--question", options.question, "What it answers; adds hints at why it may be wrong")
        ->type_name("TEXT");
    addTemplate(running, options);
    addLimits(running, options);
    addSave(running, options);

    CLI::App& rendering =
        addCommand(app, options, render, "render", "Print what would be sent to the model, and send nothing",
                   "palwb render \"What is 15% of 240?\" -t my-prompt.pal");
    addTemplate(rendering, options);
    addQuestion(rendering, options);
    addModel(rendering, options);
    addSchema(rendering, options);
    rendering.add_flag("--curl", options.curl, "As a curl command for the model's server, without the key");
    rendering
        .add_flag("--tokens", options.tokens, "Only count its tokens, which the model's server may be asked to do")
        ->excludes("--curl");

    CLI::App& checking = addCommand(app, options, check, "check", "Check a template, and run its examples",
                                    "palwb check my-prompt.pal --strict");
    checking.add_option("template", options.templateName, "A file, or a built-in template's name")->required();
    checking.add_flag("--strict", options.strict, "Fail on warnings too");
    addModelChoice(checking, options);

    CLI::App& recalling =
        addCommand(app, options, history, "history", "Search earlier solutions", "palwb history \"tent discount\"");
    recalling.add_option("words", options.subject,
                         "All of them must be in the question, answer, program, model or template's name");
    recalling.add_option("--limit", options.most, "How many to list, the newest first (default: 20)")
        ->type_name("N")
        ->check(between(1, 1'000'000));
    recalling.add_option("--show", options.show, "Show that solution, running its programs again")->type_name("ID");
    recalling.add_option("--forget", options.forget, "Delete that solution")->type_name("ID")->excludes("--show");

    CLI::App& listing = addCommand(app, options, versions, "versions", "List the versions of a template that were run",
                                   "palwb versions my-prompt.pal --diff 2");
    listing.add_option("template", options.templateName, "A file, or a built-in template's name")->required();
    listing.add_option("--show", options.show, "Print that version")->type_name("N");
    listing.add_option("--diff", options.diff, "Print what has changed since that version")
        ->type_name("N")
        ->excludes("--show")
        ->excludes("--json");

    CLI::App& debugging =
        addCommand(app, options, debugProgram, "debug", "Step through a program, forwards and backwards",
                   std::string("printf 'until 4\\nvars\\n' | palwb debug program.py\n\n") + Debugger::help);
    debugging.add_option("file", options.subject, "The program")->required();
    addTemplate(debugging, options);
    addLimits(debugging, options);

    addExplain(app, options);
    addLessons(app, options);
    addImportAndExport(app, options);
    addModelsCommands(app, options);
    addRunCommands(app, options);
    addCommand(app, options, doctor, "doctor", "Check the confinement, the libraries and the models", "palwb doctor");
    AccessValues access;
    addAccess(app, access);

    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Success : BadUsage;
    }
    if (!options.command) {
        std::cerr << app.help();
        return BadUsage;
    }
    if (const Result<> given = giveAccess(access); !given) {
        return refuse(given.error());
    }
    return options;
}

} // namespace pal::cli
