#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <cstdint>

// Templates to and from other tools' formats.
namespace pal {

class Sandbox;

struct Converted {
    QString name; ///< An import's constant, predictor or file; empty for an export.
    QString text;
    QStringList losses; ///< What could not carry over, in words.
};

/// By its ending: .prompty, .py or .json.
bool isImportable(const QString& path);

/// One for each prompt in the file, as .pal text, and at least one. An error's message names the file and the line.
/// It waits for the sandbox, so the window calls it in the background.
Result<QList<Converted>> importTemplates(const QString& path, Sandbox& sandbox);

enum class ForeignFormat : std::uint8_t { Prompty, PlainText };

Result<Converted> exportTemplate(const QString& palText, ForeignFormat format);

} // namespace pal
