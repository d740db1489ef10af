#pragma once

#include "core/answer/document/datum.h"

#include <QStringList>

#include <memory>

class QTableView;

namespace pal::ui {

/// The keys of a list of maps, in the order in which they first come. Empty for what makes no table.
QStringList columnsOf(const Datum& datum);

QTableView* makeDatumTable(std::shared_ptr<const Datum> rows, const QStringList& columns);

} // namespace pal::ui
