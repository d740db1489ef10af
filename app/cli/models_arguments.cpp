#include "app/cli/command_line.h"
#include "app/cli/models.h"

#include "core/model/prices.h"

namespace pal::cli {

void addModelsCommands(CLI::App& app, Options& options) {
    const auto own = std::make_shared<ModelsOptions>();
    const auto withOwn = [own](auto command) -> Command {
        return [own, command](const Options& shared) { return command(shared, *own); };
    };
    const auto addServer = [&](CLI::App& command) {
        command.add_option("--base-url", options.baseUrl, "Another server for that provider")->type_name("URL");
        return command.add_option("provider", options.subject, "Such as openai, anthropic or ollama");
    };
    CLI::App& models = *app.add_subcommand("models", "List, test and download models; set keys and prices");
    models.require_subcommand(1);

    addServer(addCommand(models, options, listModels, "list", "List the models on this computer, or a provider's",
                         "palwb models list\n  palwb models list anthropic"));

    CLI::App& testing = addCommand(models, options, testModel, "test", "Ask a model for a few tokens",
                                   "palwb models test openai:qwen3 --base-url localhost:8080");
    testing.add_option("spec", options.model, "As for --model (default: local)");
    testing.add_option("--base-url", options.baseUrl, "Another server for that provider")->type_name("URL");

    addCommand(models, options, downloadModel, "download", "Download a local model",
               "palwb models download granite-4.1-3b-Q4_K_M.gguf")
        .add_option("name", options.model, "A listed file, or OWNER/REPOSITORY/FILE.gguf (default: local)");

    addCommand(models, options, deleteModel, "delete", "Delete a downloaded model",
               "palwb models delete granite-4.1-3b-Q4_K_M.gguf")
        .add_option("name", options.subject, "A listed file")
        ->required();

    CLI::App& keying =
        addCommand(models, options, withOwn(changeKey), "key",
                   "Save a server's key in the keychain; it is read from standard input", "palwb models key anthropic");
    addServer(keying)->required();
    keying.add_flag("--remove", own->remove, "Take the key out of the keychain");

    CLI::App& pricing = addCommand(models, options, withOwn(changePrice), "price", "Show prices, or set a model's",
                                   "palwb models price openai:my-model 0.5 2");
    CLI::Option* spec = pricing.add_option("spec", options.subject, "As for --model");
    CLI::Option* dollars =
        pricing.add_option("dollars", own->price, "For a million prompt tokens, and for a million reply tokens")
            ->expected(2)
            ->multi_option_policy(CLI::MultiOptionPolicy::Throw)
            ->check(between(0, Price::highest));
    pricing.add_flag("--remove", own->remove, "Forget the model's price")->needs(spec)->excludes(dollars);

    CLI::App& serving = addCommand(models, options, withOwn(changeServer), "server",
                                   "Show or set a provider's usual address, and whether it is reached by proxy",
                                   "palwb models server vllm --base-url 192.168.1.5:8000 --proxy none");
    addServer(serving)->required();
    serving.add_option("--proxy", own->proxy, "Whether to use the system's proxy")
        ->check(CLI::IsMember({"system", "none"}));

    addCommand(models, options, stopModels, "stop", "End the local engine now, and free its memory",
               "palwb models stop");
}

} // namespace pal::cli
