#pragma once

#include "core/dataset/public_sets.h"

class QWidget;

// What the Data sets page asks. Each gives nothing if it is cancelled.
namespace pal::ui {

std::optional<QString> askForLine(QWidget* parent, const QString& title, const QString& help, const QString& text);
std::optional<QString> askForRows(QWidget* parent, const QString& text);
/// Empty to grade by the labels.
std::optional<QString> askForCheck(QWidget* parent, const QString& check);
std::optional<PublicSet> askForPublicSet(QWidget* parent);
bool confirmQuitting(QWidget* parent);
bool confirmDeletion(QWidget* parent, const QString& runTitle);

} // namespace pal::ui
