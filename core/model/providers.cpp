#include "core/model/providers.h"

#include <QObject>

#include <algorithm>

namespace pal {

bool Provider::ownsHost(const QString& host) const {
    return !domain.isEmpty() && (host == domain || host.endsWith('.' + domain));
}

const QList<Provider>& providers() {
    using enum Provider::Api;
    static const QList<Provider> all{
        {.id = "ollama",
         .title = "Ollama",
         .api = Ollama,
         .address = "http://localhost:11434",
         .path = "/api",
         .addressVariable = "OLLAMA_HOST",
         .isDesktopApp = true},
        {.id = "lmstudio",
         .title = "LM Studio",
         .address = "http://localhost:1234/v1",
         .keyVariable = "LM_API_TOKEN",
         .isDesktopApp = true},
        {.id = "openai",
         .title = "OpenAI",
         .address = "https://api.openai.com/v1",
         .domain = "api.openai.com",
         .keyVariable = "OPENAI_API_KEY"},
        {.id = "anthropic",
         .title = "Anthropic",
         .api = Anthropic,
         .address = "https://api.anthropic.com/v1",
         .domain = "api.anthropic.com",
         .keyVariable = "ANTHROPIC_API_KEY",
         .keyHeader = "x-api-key"},
        {.id = "gemini",
         .title = "Gemini",
         .address = "https://generativelanguage.googleapis.com/v1beta/openai",
         .path = "/v1beta/openai",
         .domain = "generativelanguage.googleapis.com",
         .keyVariable = "GEMINI_API_KEY"},
        {.id = "openrouter",
         .title = "OpenRouter",
         .address = "https://openrouter.ai/api/v1",
         .path = "/api/v1",
         .domain = "openrouter.ai",
         .keyVariable = "OPENROUTER_API_KEY"},
        {.id = "azure",
         .title = "Azure OpenAI",
         .path = "/openai/v1",
         .domain = "azure.com",
         .keyVariable = "AZURE_OPENAI_API_KEY",
         .addressVariable = "AZURE_OPENAI_ENDPOINT",
         .keyHeader = "api-key"},
        {.id = "vllm", .title = "vLLM", .address = "http://localhost:8000/v1", .keyVariable = "VLLM_API_KEY"},
        {.id = "llamacpp", .title = "llama.cpp", .address = "http://localhost:8080/v1", .keyVariable = "LLAMA_API_KEY"},
        {.id = "compatible", .title = QObject::tr("Other server"), .keyVariable = "PALWB_API_KEY"},
    };
    return all;
}

const Provider* findProvider(const QString& id) {
    const auto found = std::ranges::find(providers(), id, &Provider::id);
    return found == providers().end() ? nullptr : &*found;
}

} // namespace pal
