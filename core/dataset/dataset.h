#pragma once

#include "core/dataset/mapping.h"
#include "core/dataset/row.h"

#include <functional>
#include <memory>
#include <stop_token>

namespace pal {

/// A JSON Lines, JSON, CSV, TSV, xlsx or plain text file, and how to read it.
struct DatasetSource {
    QString path;
    Mapping mapping;
    QStringList inputs; ///< The template's inputs beyond the question. Each needs a column.
};

/// What was found in a file.
struct DatasetLayout {
    QString format; ///< Such as "JSON Lines" or "CSV with semicolons".
    QStringList columns;
    QStringList sheets;
    Mapping mapping;   ///< With every part that has a column set. Stored, it reads the file the same way again.
    QStringList notes; ///< What was skipped or assumed, as sentences to show.
};

/// Reads rows one at a time, so that memory does not grow with the file. It blocks: keep it off the window's thread.
class DatasetReader {
public:
    static Result<DatasetReader> open(const DatasetSource& source, const std::stop_token& stop = {});
    DatasetReader(DatasetReader&&) noexcept;
    DatasetReader& operator=(DatasetReader&&) noexcept;
    ~DatasetReader();

    [[nodiscard]] const DatasetLayout& layout() const;

    /// Nothing after the last row. A bad row comes with its `problem`. An error, or being stopped, ends the reading.
    Result<std::optional<Row>> next();
    /// The share of the file that has been read, from 0 to 1.
    [[nodiscard]] double progress() const;

private:
    struct State;
    explicit DatasetReader(std::unique_ptr<State> state);

    std::unique_ptr<State> m_state;
};

struct DatasetPreview {
    DatasetLayout layout;
    QList<QStringList> cells; ///< The first rows as the file has them, in the order of the columns.
    QList<Row> rows;          ///< The same rows as mapped. Empty when there is a `problem`.
    QString problem;          ///< Why the mapping does not fit yet.
};

/// Fails only when the file cannot be read, so that the columns can be shown for the user to map.
Result<DatasetPreview> previewDataset(const DatasetSource& source, const std::stop_token& stop = {});

struct DatasetSummary {
    DatasetLayout layout;
    qint64 rows = 0; ///< With the bad ones.
    qint64 labelled = 0;
    qint64 bad = 0;
    QStringList problems; ///< Of the first ten bad rows.

    /// The problems a line each, and how many more there are.
    [[nodiscard]] QString problemsText() const;
};

/// Reads the file to its end, or until `visit` returns false. It sees bad rows too.
Result<DatasetSummary> readDataset(const DatasetSource& source, const std::function<bool(const Row&)>& visit = {},
                                   const std::stop_token& stop = {});

/// Keeps pasted or typed rows as a file among the stored data, so that a run over them can be repeated. The same text
/// gives the same path.
Result<QString> savePastedRows(const QString& text);

} // namespace pal
