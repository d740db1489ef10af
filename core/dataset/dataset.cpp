#include "core/dataset/dataset.h"

#include "core/base/files.h"
#include "core/base/paths.h"
#include "core/dataset/records.h"
#include "core/dataset/row_maker.h"

#include <QCryptographicHash>
#include <QDir>

namespace pal {

using namespace dataset;

namespace {

constexpr std::size_t previewRows = 50;
constexpr qsizetype maxProblems = 10;

/// An opened file, whose first records have been read to learn its columns and habits.
struct Opened {
    std::unique_ptr<Records> records;
    std::deque<Record> ahead;
    DatasetLayout layout;
};

tl::unexpected<Error> inFile(const QString& path, const Error& error) {
    return failure(QObject::tr("Cannot read %1: %2").arg(path, error.message), error.line);
}

Result<Opened> openAndSample(const DatasetSource& source, const std::stop_token& stop) {
    auto records = openRecords(source.path, source.mapping, stop);
    if (!records) {
        return inFile(source.path, records.error());
    }
    Opened opened{std::move(*records)};
    opened.layout = opened.records->layout;
    QStringList& columns = opened.layout.columns;
    for (qint64 size = 0; opened.ahead.size() < sampleRecords && size < maxRowBytes;) {
        auto record = opened.records->next();
        if (!record) {
            return inFile(source.path, record.error());
        }
        if (!*record) {
            break;
        }
        size += (*record)->size();
        for (const Field& field : (*record)->fields) {
            if (opened.records->layout.columns.isEmpty() && columns.size() < maxColumns &&
                !columns.contains(field.name)) {
                columns += field.name;
            }
        }
        opened.ahead.push_back(std::move(**record));
    }
    if (opened.ahead.empty()) {
        return inFile(source.path, {QObject::tr("it holds no rows.")});
    }
    if (const Record& first = opened.ahead.front(); columns.isEmpty() && !first.problem.isEmpty()) {
        return inFile(source.path, {rowProblem(1, first.line, first.problem)});
    }
    return opened;
}

} // namespace

struct DatasetReader::State {
    QString path;
    Opened file;
    RowMaker maker;
    std::stop_token stop;
    qint64 rows = 0;
    qint64 characters = 0;
};

DatasetReader::DatasetReader(std::unique_ptr<State> state) : m_state(std::move(state)) {}
DatasetReader::DatasetReader(DatasetReader&&) noexcept = default;
DatasetReader& DatasetReader::operator=(DatasetReader&&) noexcept = default;
DatasetReader::~DatasetReader() = default;

Result<DatasetReader> DatasetReader::open(const DatasetSource& source, const std::stop_token& stop) {
    auto file = openAndSample(source, stop);
    if (!file) {
        return tl::unexpected(file.error());
    }
    auto maker = RowMaker::fit(source, *file->records, file->ahead, file->layout);
    if (!maker) {
        return inFile(source.path, maker.error());
    }
    return DatasetReader(std::make_unique<State>(State{source.path, std::move(*file), std::move(*maker), stop}));
}

const DatasetLayout& DatasetReader::layout() const {
    return m_state->file.layout;
}

double DatasetReader::progress() const {
    return m_state->file.records->progress();
}

Result<std::optional<Row>> DatasetReader::next() {
    State& state = *m_state;
    if (state.stop.stop_requested()) {
        return inFile(state.path, stopped().value());
    }
    const auto record = state.file.ahead.empty() ? state.file.records->next() : takeFirst(state.file.ahead);
    if (!record) {
        return inFile(state.path, record.error());
    }
    if (!*record) {
        return std::nullopt;
    }
    Row row = state.maker.rowOf(**record, ++state.rows);
    state.maker.addNotesOn(**record, state.file.layout.notes);
    // A small file can stand for far more text, since a task's prefix starts each question.
    state.characters += row.question().size();
    if (state.rows > maxRows || state.characters > maxFileBytes) {
        return inFile(state.path, {tooMuchText()});
    }
    return row;
}

Result<DatasetPreview> previewDataset(const DatasetSource& source, const std::stop_token& stop) {
    auto file = openAndSample(source, stop);
    if (!file) {
        return tl::unexpected(file.error());
    }
    const auto maker = RowMaker::fit(source, *file->records, file->ahead, file->layout);
    DatasetPreview preview{.layout = file->layout};
    if (!maker) {
        preview.problem = maker.error().message;
        preview.problem[0] = preview.problem[0].toUpper();
    }
    file->ahead.resize(std::min(file->ahead.size(), previewRows));
    for (const Record& record : file->ahead) {
        QStringList& cells = preview.cells.emplaceBack();
        for (const QString& column : preview.layout.columns) {
            const Field* field = record.find(column);
            cells += field == nullptr ? QString() : field->text;
        }
        if (maker) {
            preview.rows += maker->rowOf(record, preview.cells.size());
        }
    }
    return preview;
}

QString DatasetSummary::problemsText() const {
    const qint64 more = bad - problems.size();
    return problems.join('\n') + (more > 0 ? '\n' + QObject::tr("Further bad rows: %L1.").arg(more) : QString());
}

Result<DatasetSummary> readDataset(const DatasetSource& source, const std::function<bool(const Row&)>& visit,
                                   const std::stop_token& stop) {
    auto reader = DatasetReader::open(source, stop);
    if (!reader) {
        return tl::unexpected(reader.error());
    }
    DatasetSummary summary;
    for (bool goesOn = true; goesOn;) {
        const auto next = reader->next();
        if (!next) {
            return tl::unexpected(next.error());
        }
        if (!*next) {
            break;
        }
        const Row& row = **next;
        ++summary.rows;
        summary.labelled += row.label ? 1 : 0;
        if (!row.problem.isEmpty() && ++summary.bad <= maxProblems) {
            summary.problems += row.problem;
        }
        goesOn = !visit || visit(row);
    }
    summary.layout = reader->layout();
    return summary;
}

Result<QString> savePastedRows(const QString& text) {
    if (text.trimmed().isEmpty()) {
        return failure(QObject::tr("There are no rows. Give a question a line, with its answer after a tab."));
    }
    const QByteArray bytes = text.toUtf8();
    const QString folder = homeFolder() + "/datasets";
    const QByteArray hash = QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().left(12);
    const QString path = folder + "/pasted-" + hash + ".txt";
    QDir().mkpath(folder);
    return writeFileAtomically(path, bytes).map([&] { return path; });
}

} // namespace pal
