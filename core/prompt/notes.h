#pragma once

#include <QStringList>

#include <optional>

// Lines of a template's body that are for the workbench, and are never sent.
namespace pal {

/// `%% expect: 24` states an example's answer.
std::optional<QString> expectationIn(const QString& line);
QString expectationLine(const QString& answer);

/// `%%- ` starts each line of an example that is switched off.
bool isSwitchedOff(const QString& line);
QString switchedOff(const QString& line);
QString switchedOn(const QString& line);

inline bool isNote(const QString& line) {
    return isSwitchedOff(line) || expectationIn(line);
}

} // namespace pal
