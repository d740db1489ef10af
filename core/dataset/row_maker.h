#pragma once

#include "core/dataset/cell_style.h"
#include "core/dataset/records.h"
#include "core/dataset/usual_names.h"

namespace pal::dataset {

/// Gives a file's columns their meanings, and makes rows of its records.
class RowMaker {
public:
    /// Completes the layout's mapping and notes, as far as it gets.
    static Result<RowMaker> fit(const DatasetSource& source, const Records& file, const std::deque<Record>& sample,
                                DatasetLayout& layout);

    [[nodiscard]] Row rowOf(const Record& record, qint64 number) const;
    /// For what was assumed about a record past the sample.
    void addNotesOn(const Record& record, QStringList& notes) const;

private:
    void learnHabits(const std::deque<Record>& sample, char delimiter, QStringList& notes);
    [[nodiscard]] bool lacksLabel(const Record& record) const;
    [[nodiscard]] const Field* fieldFor(Part part, const Record& record) const;
    [[nodiscard]] QStringList optionsIn(const Record& record) const;
    [[nodiscard]] Result<> fill(Row& row, const Record& record) const;
    [[nodiscard]] Result<> addLabel(Row& row, const Field& field, const QStringList& options) const;

    Mapping m_mapping;
    QStringList m_optionColumns;
    QString m_prefix;
    CellStyle m_style;
    QList<Part> m_guessed;
    QStringList m_knownColumns;
    bool m_showsScoredChoices = false;
    bool m_labelsArePlaces = false;
    bool m_labelsAreValues = false; ///< Most are numbers or dates.
};

QString rowProblem(qint64 number, qint64 line, const QString& why);

} // namespace pal::dataset
