#pragma once

#include "core/base/result.h"
#include "core/prompt/line_edit.h"
#include "core/protocol/job.h"

// Changes to a header that leave its other settings, its comments and its layout as they are.
namespace pal {

/// Sets a setting to a YAML value, or removes it if that is empty. It fails if the header is not valid YAML.
Result<LineEdit> settingEdit(const QStringList& lines, const QString& key, const QString& yamlValue);
Result<QString> withSetting(const QString& text, const QString& key, const QString& yamlValue);

/// Adds to `inputs`, whether that is a list or a map.
Result<LineEdit> inputDeclaration(const QStringList& lines, const QString& name);

/// The line that sets it, from 1; 0 if none does.
int lineOfSetting(const QStringList& lines, const QString& key);

QString yamlText(const QString& text);
QString yamlNumber(double number);
QString yamlList(const QStringList& texts);

/// One stop a line, with \n, \r, \t and \\ for what a line cannot show.
QString stopsAsLines(const QStringList& stops);
QStringList stopsFromLines(const QString& lines);

QString spelling(const AnswerRule& rule);
/// As a header spells them, with `default` for the usual ones.
QStringList moduleNames(const std::vector<std::string>& modules);

} // namespace pal
