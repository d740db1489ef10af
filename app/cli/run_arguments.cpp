#include "app/cli/run_commands.h"

#include "app/cli/command_line.h"
#include "core/author/variant.h"
#include "core/eval/runner.h"
#include "core/optimise/goal.h"

namespace pal::cli {
namespace {

using RunCommand = Status (*)(const Options&, const RunOptions&);
using Texts = std::vector<std::string>;

constexpr int mostRows = 1'000'000'000;

class Declaration {
public:
    explicit Declaration(Options& options) : m_options(options) {}

    void addEval(CLI::App& app) {
        CLI::App& command = add(app, evaluate, "eval", "Solve and grade each row of a data set",
                                "palwb eval gsm8k --limit 100 -t math -t math-cot --out report.html");
        addDataset(command);
        addSettings(command);
        command.get_option("--template")
            ->description("A shipped template or a file (default: math); repeat it for a run of each");
        addAblations(command, "Run the template so changed; repeat it for a run of each");
        command.add_option("--shard", m_more->shard, "Every Nth row, starting with row I; see merge")->type_name("I/N");
        command.add_flag("--estimate", m_more->estimate, "Print the likely tokens, cost and time, and ask nothing");
        command.add_flag("--fresh", m_more->fresh, "Start anew, instead of going on with the same unfinished run");
        addDriving(command);
    }

    void addCompare(CLI::App& app) {
        CLI::App& command = add(app, compare, "compare", "Show what was fixed and broken between two runs",
                                "palwb compare baseline last");
        command.add_option("runs", m_more->runs, "The run before and the run after: ids, names or last")
            ->required()
            ->expected(2)
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw);
        command.add_flag("--programs", m_more->all, "Show both programs of each row");
    }

    void addMerge(CLI::App& app) {
        CLI::App& command = add(app, merge, "merge", "Make one run of a run's shards",
                                "parallel palwb eval gsm8k --shard {}/4 --out part{}.jsonl ::: 1 2 3 4\n"
                                "  palwb merge part*.jsonl --out all.jsonl");
        command.add_option("parts", m_more->runs, "Each shard's --out file, or its run")->required()->take_all();
        addEnding(command);
    }

    void addAblate(CLI::App& app) {
        CLI::App& command = add(app, ablate, "ablate", "Print a template with one of the PAL paper's ablations",
                                "palwb ablate math no-comments+meaningless-names -o bare.pal");
        command.add_option("template", m_options.templateName, "A file, or a built-in template's name")->required();
        command.add_option("kind", m_options.subject, ablationKinds())->required();
        addOut(command)->description("Write this file, in place of standard output");
    }

    void addOptimize(CLI::App& app) {
        CLI::App& command = add(app, optimize, "optimize", "Search for better examples, and write a new template",
                                "palwb optimize train.jsonl -t mine.pal --budget 400 -o better.pal");
        command.alias("optimise");
        addDataset(command);
        command
            .add_option("--validation", m_more->validation, "The rows to choose by (default: a share of the data set)")
            ->type_name("DATASET");
        command.add_option("--test", m_more->test, "The rows to report on (default: a share of the data set)")
            ->type_name("DATASET");
        const Goal usual;
        const auto addCount = [&](const char* name, auto& value, const std::string& purpose, int least, int most) {
            command.add_option(name, value, purpose)->type_name("N")->check(between(least, most));
        };
        const auto byDefault = [](int value) { return " (default: " + std::to_string(value) + ")"; };
        addCount("--budget", m_more->budget,
                 "The most model calls, the test's included" + byDefault(usual.budget.calls), 1, Goal::mostCalls);
        command.add_option("--max-cost", m_more->maxCost, "The most to pay, for a model that has a price")
            ->type_name("DOLLARS")
            ->check(between(0, 1e6));
        addCount("--examples", m_more->examples, "The most examples to add" + byDefault(usual.examples), 1,
                 Goal::mostExamples);
        command.add_flag("--instructions", m_more->instructions,
                         "Also try advice that the model draws from its failures");
        addCount("--test-rows", m_more->testRows, "Rows in the test (default: as suits the budget)",
                 Goal::leastRowsInPart, Goal::mostCalls);
        addCount("--seed", m_more->seed, "Decides the split and the random sets" + byDefault(usual.seed), 0, mostRows);
        command
            .add_option("-o,--out", m_more->newTemplate, "A file that is not there yet (default: NAME-optimised.pal)")
            ->type_name("FILE");
        command.add_flag("--fresh", m_more->fresh, "Start anew, instead of going on with the same unfinished search");
        addTemplate(command, m_options);
        addModel(command, m_options);
        addLimits(command, m_options);
        addCheck(command);
        addJobs(command);
    }

    void addRuns(CLI::App& app) {
        CLI::App& runs =
            add(app, listRuns, "runs", "List, read, export and change stored runs", "palwb runs show last");
        // A subcommand's callback comes first, and has the say.
        runs.callback([&options = m_options, list = bound(listRuns)] {
            options.command = options.command ? options.command : list;
        });
        add(runs, listRuns, "list", "List the runs", "palwb runs list");
        addReading(runs);
        addGrading(runs);

        CLI::App& exporting =
            add(runs, exportRun, "export", "Write runs to files", "palwb runs export last --out report.html");
        addSeveralRuns(exporting);
        addOut(exporting)->required();
        addDriving(addForRun(runs, resume, "resume",
                             "Ask what is left of a run, and the rows that met a server's fault",
                             "palwb runs resume 7"));

        CLI::App& again = addForRun(runs, rerun, "rerun", "Run a run's failures again, as a new run",
                                    "palwb runs rerun last -t mine.pal");
        again.add_flag("--all", m_more->all, "Every row, not only the failures");
        addSettings(again);
        again.get_option("--template")->description("A shipped template or a file (default: the run's)");
        again.get_option("--model")->description("A model, as for eval (default: the run's)");
        addDriving(again);

        CLI::App& varying = addForRun(runs, vary, "vary", "Run a run again with one thing changed, and compare the two",
                                      "palwb runs vary baseline --repair-hints --ablate no-comments");
        varying.add_flag("--repair-hints", m_options.repairHints, "A run in which hints go back to the model");
        addAblations(varying, "A run with the template so changed; may be repeated");
        addDriving(varying);

        CLI::App& importing =
            add(runs, importRun, "import", "Make a run of replies recorded elsewhere, or of an exported run",
                "palwb runs import replies.jsonl --answer var:ans");
        importing.add_option("file", m_options.subject, "JSON Lines of question, reply and target")->required();
        addTemplate(importing, m_options);
        addLimits(importing, m_options);
        addCheck(importing);
        addEnding(importing);

        addForRun(runs, nameRun, "name", "Name a run", "palwb runs name 7 baseline")
            .add_option("name", m_more->name, "The name; '' for none")
            ->required();
        addSeveralRuns(add(runs, deleteRuns, "delete", "Delete runs", "palwb runs delete 7 8"));
    }

private:
    void addReading(CLI::App& runs) {
        addRow(addForRun(runs, showRun, "show", "Show a run's score, causes of failure and hints, or one row",
                         "palwb runs show last 12"));
        addForRun(runs, showTemplate, "template", "Print the template as the run had it",
                  "palwb runs template 7 > old.pal");

        CLI::App& rows =
            addForRun(runs, showRows, "rows", "List a run's rows", "palwb runs rows last --cause wrong:sign");
        Texts verdicts;
        for (const QString& name : verdictNames()) {
            verdicts.push_back(name.toStdString());
        }
        addList(rows, "--verdict", m_more->verdicts, "", "Only these")->delimiter(',')->check(CLI::IsMember(verdicts));
        rows.add_option("--cause", m_more->cause, "Only those with this cause, as show names it");
        rows.add_option("--hint", m_more->hint, "Only the wrong ones with this first hint, as show names it, or none")
            ->type_name("KIND");
        rows.add_option("--search", m_more->search, "Only those with this in the question, answer or label");
        // In the order of RowQuery::Order.
        const Texts orders{"row", "verdict", "question", "answer", "target", "cause", "attempts", "tokens", "seconds"};
        const auto sortBy = [orders, more = m_more](const std::string& name) {
            more->order = static_cast<int>(std::ranges::find(orders, name) - orders.begin());
        };
        rows.add_option_function<std::string>("--sort", sortBy, "The order")->check(CLI::IsMember(orders));
        rows.add_flag("--reverse", m_more->descending, "The other way round");
        rows.add_option("--limit", m_more->limit, "The first N of them")->type_name("N")->check(between(1, mostRows));
    }

    void addGrading(CLI::App& runs) {
        CLI::App& labelling = addForRun(runs, label, "label", "Correct or doubt a question's label, in every run",
                                        "palwb runs label last 455 --to 240");
        addRow(labelling)->required();
        CLI::App& how = *labelling.add_option_group("Change")->require_option(1);
        how.add_option("--to", m_more->label, "The right label");
        how.add_flag("--doubtful", m_more->doubtful, "Leave the question out of the score");
        how.add_flag("--reset", m_more->reset, "Go back to the data set's label");

        CLI::App& grading = addForRun(runs, regrade, "regrade", "Grade a run's answers again, with no model",
                                      "palwb runs regrade last --check check.py");
        addCheck(grading);
        grading.add_flag("--no-check", m_more->reset, "Go back to comparing with the labels")->excludes("--check");
        addEnding(grading);
    }

    [[nodiscard]] Command bound(RunCommand command) const {
        return [command, more = m_more](const Options& options) { return command(options, *more); };
    }

    CLI::App& add(CLI::App& parent, RunCommand command, const char* name, const char* purpose, const char* example) {
        return addCommand(parent, m_options, bound(command), name, purpose, example);
    }

    CLI::App& addForRun(CLI::App& parent, RunCommand command, const char* name, const char* purpose,
                        const char* example) {
        CLI::App& added = add(parent, command, name, purpose, example);
        added.add_option("run", m_options.subject, "Its id, its name, or last")->required();
        return added;
    }

    void addSeveralRuns(CLI::App& command) {
        command.add_option("runs", m_more->runs, "Ids, names or last")->required()->take_all();
    }

    CLI::Option* addRow(CLI::App& command) {
        return command.add_option("row", m_more->row, "A row's number")->check(between(1, mostRows));
    }

    static CLI::Option* addList(CLI::App& command, const char* name, Texts& values, const char* type,
                                const char* purpose) {
        return command.add_option(name, values, purpose)->type_name(type)->allow_extra_args(false)->take_all();
    }

    static std::string ablationKinds() {
        return "One of " + ablationNames().join(", ").toStdString() +
               ", or several with + between them. fewer-examples:N keeps N, and reordered-examples:N sets the seed";
    }

    void addAblations(CLI::App& command, const std::string& purpose) {
        addList(command, "--ablate", m_more->ablations, "KIND", (purpose + ". " + ablationKinds()).c_str());
    }

    void addDataset(CLI::App& command) {
        command
            .add_option("dataset", m_options.subject,
                        "A JSON Lines, JSON, CSV, TSV or xlsx file, a public set's name, or -")
            ->required();
        addList(command, "--column", m_more->columns, "PART=COLUMN",
                "The column for question, label, context, choices or an input; or sheet=NAME");
        command.add_option("--limit", m_more->limit, "The first N rows only")
            ->type_name("N")
            ->check(between(1, mostRows));
        command.add_flag("--skip-bad-rows", m_more->skipBadRows, "Name the rows that cannot be read, and run the rest");
    }

    void addCheck(CLI::App& command) {
        command.add_option("--check", m_more->check, "Grade with this file's check(answer, target)")
            ->type_name("FILE.py");
    }

    void addSettings(CLI::App& command) {
        addTemplate(command, m_options);
        addModel(command, m_options);
        addLimits(command, m_options);
        addCheck(command);
        for (const auto& [name, values] :
             {std::pair("--template", &m_more->templates), std::pair("--model", &m_more->models),
              std::pair("--base-url", &m_more->baseUrls)}) {
            command.get_option(name)->each([values](const std::string& value) { values->push_back(value); });
        }
    }

    CLI::Option* addOut(CLI::App& command) {
        return addList(command, "-o,--out", m_more->outs, "FILE",
                       "Write the rows: .jsonl, .csv, .xml (JUnit) or .html; may be repeated");
    }

    void addEnding(CLI::App& command) {
        addOut(command);
        command.add_option("--name", m_more->name, "A name for the run");
        command.add_option("--min-accuracy", m_more->minAccuracy, "Exit with 1 below this, such as 0.8")
            ->type_name("SHARE")
            ->check(between(0, 1));
    }

    void addJobs(CLI::App& command) {
        command
            .add_option("-j,--jobs", m_more->jobs, "Requests under way at once (default: 8; 1 for local and ollama)")
            ->type_name("N")
            ->check(between(1, maxJobs));
    }

    void addDriving(CLI::App& command) {
        addJobs(command);
        addEnding(command);
    }

    Options& m_options;
    std::shared_ptr<RunOptions> m_more = std::make_shared<RunOptions>();
};

} // namespace

void addRunCommands(CLI::App& app, Options& options) {
    Declaration declaration(options);
    declaration.addEval(app);
    declaration.addCompare(app);
    declaration.addMerge(app);
    declaration.addAblate(app);
    declaration.addOptimize(app);
    declaration.addRuns(app);
}

} // namespace pal::cli
