#include "app/cli/contract_options.h"

#include "core/contract/contract.h"
#include "core/prompt/header_edit.h"
#include "core/prompt/schema_files.h"
#include "core/solve/chain.h"

namespace pal::cli {
namespace {

Result<QString> withChosenSchema(const QString& text, const Options& options) {
    if (!options.schema) {
        return text;
    }
    return readSchemaFile(QString::fromStdString(*options.schema)).and_then([&](const QString& schema) {
        return withSetting(text, "schema", schema);
    });
}

} // namespace

Result<QString> withChosenContract(const QString& templateText, const Options& options) {
    const Result<QString> text = withChosenSchema(templateText, options);
    return text.and_then(parseTemplate).and_then([&](const Template& source) -> Result<QString> {
        if (source.contract || source.chain) {
            Sandbox sandbox;
            if (const Result<> vetted = QCoro::waitFor(source.chain ? vetStages(source.chain, sandbox)
                                                                    : vetContract(source.contract, sandbox));
                !vetted) {
                return tl::unexpected(vetted.error());
            }
        }
        // Others are left as they are, so that one command can compare the ways.
        const bool writesJson = source.method == Method::Direct && source.environment.format == Format::Json;
        return options.schemaMode && writesJson ? withSetting(*text, "schema_mode", "true") : text;
    });
}

} // namespace pal::cli
