#include "core/exchange/exchange.h"

#include "core/base/files.h"
#include "core/exchange/formats.h"
#include "core/exchange/yaml_text.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/header.h"
#include "core/prompt/library.h"
#include "core/prompt/notes.h"

#include <QFileInfo>

namespace pal {
namespace {

using namespace exchange;

/// Python's syntax tree takes hundreds of times the room of its source.
constexpr qint64 maxPythonBytes = 1 << 20;

QString endingOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

Result<QList<Converted>> convert(const QString& text, const QString& path, Sandbox& sandbox) {
    if (const qsizetype at = text.indexOf(slotStart); at >= 0) {
        return failure(QObject::tr("U+FDD0 is not a character of text. Remove it."), lineAt(text, at));
    }
    const QString ending = endingOf(path);
    auto drafts = ending == "py"     ? readPython(text, sandbox)
                  : ending == "json" ? readDspy(text)
                                     : readPrompty(text, sandbox);
    if (!drafts) {
        return tl::unexpected(drafts.error());
    }
    QList<Converted> all;
    for (Draft& draft : *drafts) {
        if (draft.name.isEmpty()) {
            draft.name = QFileInfo(path).completeBaseName();
        }
        const auto converted = toTemplate(std::move(draft));
        if (!converted) {
            return tl::unexpected(converted.error());
        }
        all.append(*converted);
    }
    return all;
}

QList<Setting> settingsOf(const YAML::Node& header) {
    QList<Setting> settings;
    for (const auto& entry : header) {
        settings.append({settingName(entry.first), yamlOf(entry.second)});
    }
    return settings;
}

Converted writePlainText(const Template& source, const QList<Setting>& settings) {
    Converted plain{.text = source.hasRoles ? transcript(source.turns) : source.turns.first().text};
    QStringList keys;
    for (const Setting& setting : settings) {
        keys.append(setting.key);
    }
    if (!keys.isEmpty()) {
        plain.losses.append(
            QObject::tr("Plain text has no header, so these settings are left out: %1.").arg(keys.join(", ")));
    }
    return plain;
}

} // namespace

bool isImportable(const QString& path) {
    return QStringList{"prompty", "py", "json"}.contains(endingOf(path));
}

Result<QList<Converted>> importTemplates(const QString& path, Sandbox& sandbox) {
    if (!isImportable(path)) {
        return failure(QObject::tr("Cannot import %1: its name must end in .prompty, .py or .json.").arg(path));
    }
    return readTextFile(path, endingOf(path) == "py" ? maxPythonBytes : maxTemplateBytes)
        .and_then([&](const QString& text) {
            return convert(splitLines(text).join('\n'), path, sandbox).map_error([&](const Error& error) {
                return placed(error, path);
            });
        });
}

Result<Converted> exportTemplate(const QString& palText, ForeignFormat format) {
    const auto source = parseTemplate(palText);
    if (!source) {
        return tl::unexpected(source.error());
    }
    if (source->chain) {
        return failure(QObject::tr("A chain is several prompts, and that format holds one. Export a stage's template "
                                   "from a file of its own."));
    }
    const QStringList lines = splitLines(palText);
    const QStringList header = lines.first(headerLength(lines));
    return loadHeader(lines).map(settingsOf).map([&](const QList<Setting>& settings) {
        Converted converted = (format == ForeignFormat::Prompty ? writePrompty : writePlainText)(*source, settings);
        if (std::ranges::any_of(header, [](const QString& line) { return line.startsWith('#'); })) {
            converted.losses.append(QObject::tr("The header's comments are left out."));
        }
        if (const auto unsent = std::count_if(lines.begin() + header.size(), lines.end(), isNote); unsent > 0) {
            converted.losses.append(
                QObject::tr(
                    "The %% lines, which hold expected answers and switched-off examples, are left out: %1 in all.")
                    .arg(unsent));
        }
        return converted;
    });
}

} // namespace pal
