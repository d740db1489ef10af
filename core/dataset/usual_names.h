#pragma once

#include <QStringList>

#include <cstdint>

namespace pal::dataset {

enum class Part : std::uint8_t { Question, Label, Solution, Context, Choices };

/// A column's name without case, spaces and punctuation.
QString nameKey(const QString& name);

/// The column with the most usual of a part's names, or an empty name.
QString usualColumn(Part part, const QStringList& columns);
/// The column of that name, or a member of that name one level down, such as vars.table. Empty if there is none.
QString columnNamed(const QString& name, const QStringList& columns);

} // namespace pal::dataset
