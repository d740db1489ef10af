#include "app/cli/exchange.h"

#include "app/cli/run_text.h"
#include "app/cli/terminal.h"
#include "core/base/files.h"
#include "core/exchange/exchange.h"
#include "core/prompt/library.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonObject>

namespace pal::cli {
namespace {

struct Choices {
    std::string name;
    std::string format;
    std::string output;
};

QJsonObject jsonOf(const Converted& converted) {
    return {
        {"name", converted.name}, {"text", converted.text}, {"losses", QJsonArray::fromStringList(converted.losses)}};
}

Result<> save(const Converted& converted, const Options& options, const Choices& choices) {
    const QString path = QString::fromStdString(choices.output);
    if (path.isEmpty()) {
        return {};
    }
    if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(QString::fromStdString(options.subject))) {
        return failure(QObject::tr("%1 is the file being read. Choose another for -o.").arg(path));
    }
    return writeFileAtomically(path, converted.text.toUtf8());
}

Status deliver(const Converted& converted, const QJsonValue& json, const Options& options, const Choices& choices) {
    if (const auto saved = save(converted, options, choices); !saved) {
        return refuse(saved.error());
    }
    if (options.json) {
        printJson(json);
        return Success;
    }
    if (choices.output.empty()) {
        print(converted.text);
    }
    for (const QString& loss : converted.losses) {
        say(QObject::tr("Note: %1").arg(loss));
    }
    return Success;
}

Status importFile(const Options& options, const Choices& choices) {
    const QString path = QString::fromStdString(options.subject);
    const QString wanted = QString::fromStdString(choices.name);
    Sandbox sandbox;
    const auto found = importTemplates(path, sandbox);
    if (!found) {
        return refuse(found.error());
    }
    QStringList names;
    QList<Converted> chosen;
    QJsonArray json;
    for (const Converted& converted : *found) {
        names.append(converted.name);
        if (wanted.isEmpty() || converted.name == wanted) {
            chosen.append(converted);
            json.append(jsonOf(converted));
        }
    }
    if (chosen.isEmpty()) {
        return refuse({QObject::tr("%1 has no prompt “%2”. It has: %3.").arg(path, wanted, names.join(", "))});
    }
    if (chosen.size() > 1 && !(options.json && choices.output.empty())) {
        return refuse({QObject::tr("%1 has several prompts. Choose one with --name: %2.").arg(path, names.join(", "))});
    }
    return deliver(chosen.first(), json, options, choices);
}

Status exportFile(const Options& options, const Choices& choices) {
    const QString name = QString::fromStdString(options.subject);
    const ForeignFormat format = choices.format == "prompty" ? ForeignFormat::Prompty : ForeignFormat::PlainText;
    // Loaded first, so that a fault is named with its file and line.
    auto converted = loadTemplate(name)
                         .and_then([&](const Template&) { return readTemplateText(name); })
                         .and_then([&](const QString& text) { return exportTemplate(text, format); });
    if (!converted) {
        return refuse(converted.error());
    }
    converted->name = QFileInfo(name).completeBaseName();
    return deliver(*converted, jsonOf(*converted), options, choices);
}

} // namespace

void addImportAndExport(CLI::App& app, Options& options) {
    const auto choices = std::make_shared<Choices>();
    CLI::App& importing = addCommand(
        app, options, [choices](const Options& given) { return importFile(given, *choices); }, "import",
        "Make a template from a Prompty file, a Python prompt file or a saved DSPy program",
        "palwb import prompts.py --name MATH_PROMPT -o math.pal");
    importing.add_option("file", options.subject, "A .prompty, .py or .json file")->required();
    importing.add_option("--name", choices->name, "Which constant or predictor, where the file has several")
        ->type_name("NAME");

    CLI::App& exporting = addCommand(
        app, options, [choices](const Options& given) { return exportFile(given, *choices); }, "export",
        "Write a template as a Prompty file or as plain text", "palwb export math --format prompty -o math.prompty");
    exporting.add_option("template", options.subject, "A file, or a built-in template's name")->required();
    exporting.add_option("--format", choices->format, "What to write")
        ->required()
        ->check(CLI::IsMember({"prompty", "text"}));

    for (CLI::App* command : {&importing, &exporting}) {
        command->add_option("-o,--out", choices->output, "Write this file, in place of standard output")
            ->type_name("FILE");
    }
}

} // namespace pal::cli
