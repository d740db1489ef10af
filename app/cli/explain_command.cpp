#include "app/cli/command_line.h"
#include "app/cli/explain.h"

namespace pal::cli {

void addExplain(CLI::App& app, Options& options) {
    const auto asked = std::make_shared<ExplainOptions>();
    CLI::App& command = addCommand(
        app, options, [asked](const Options& given) { return explainProgram(given, *asked); }, "explain",
        "Show why a program's answer may be wrong, with no model",
        "palwb explain program.py --question \"A box holds 12 eggs. How many are in 5 boxes?\" --change 12=20");
    command.add_option("file", options.subject, "The program, or - for standard input")->required();
    command.add_option("--question", options.question, "What it answers")->type_name("TEXT")->required();
    command
        .add_option("--against", asked->against,
                    "Find where it parts from a worked solution, or from another program (.py)")
        ->type_name("FILE");
    command.add_option("--change", asked->changes, "Run it again with another value for a number in the question")
        ->type_name("OLD=NEW")
        ->allow_extra_args(false)
        ->take_all();
    command.add_option("--sweep", asked->sweep, "Run it for a range of values")
        ->type_name("OLD=FROM..TO[:STEP]")
        ->excludes("--change");
    addTemplate(command, options);
    addLimits(command, options);
}

} // namespace pal::cli
