#include "ui/datasets/rows_model.h"

#include "core/eval/wording.h"
#include "ui/datasets/parts.h"
#include "ui/widgets/actions.h"

#include <set>

namespace pal::ui {
namespace {

QVariant alignmentOf(int column) {
    const bool isNumber = column == RowsModel::Number || column >= RowsModel::Attempts;
    return ((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
}

} // namespace

RowsModel::RowsModel(const RunStore& store, Wording wording, QObject* parent)
    : QAbstractTableModel(parent), m_store(store), m_wording(wording) {
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &RowsModel::fetch);
}

int RowsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_numbers.size());
}

int RowsModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : Count;
}

QVariant RowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return QStringList{tr("Row"),   tr("Result"), tr("Question"), tr("Answer"), tr("Label"),
                           tr("Cause"), tr("Tries"),  tr("Tokens"),   tr("Seconds")}
            .value(section);
    }
    return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
}

QString RowsModel::textOf(const RowSummary& row, int column) const {
    if (column >= Attempts && row.verdict == Verdict::Pending) {
        return {};
    }
    switch (column) {
    case Grade:
        return m_wording == Wording::Verdicts  ? verdictTitle(row.verdict)
               : row.verdict == Verdict::Right ? tr("Fixed")
                                               : tr("Broken");
    case Question:
        return row.gist;
    case Answer:
        return row.answer;
    case Target:
        return row.mark.corrected.isEmpty() ? row.target : tr("%1 (corrected)").arg(row.target);
    case Cause:
        return row.cause.isEmpty() ? QString() : causeTitle(row.cause);
    case Attempts:
        return QString::number(row.attempts);
    case Tokens:
        return countText(row.spending.promptTokens + row.spending.replyTokens);
    default:
        return QString::number(row.spending.seconds, 'f', 2);
    }
}

QVariant RowsModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(index.column());
    }
    const int number = m_numbers.at(index.row());
    if (index.column() == Number) {
        return role == Qt::DisplayRole      ? QVariant(QString::number(number))
               : role == Qt::ForegroundRole ? QVariant(colour(Colour::Muted))
                                            : QVariant();
    }
    const Fetched* fetched = m_fetched.object(number);
    if (role == Qt::DisplayRole && (fetched == nullptr || fetched->generation != m_generation) &&
        !m_missed.endsWith(index.row())) {
        m_missed << index.row();
        m_soon.start();
    }
    if (fetched == nullptr) {
        return {};
    }
    const RowSummary& row = fetched->row;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(row, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(index.column() == Grade ? row.explanation : textOf(row, index.column()));
    case Qt::DecorationRole:
        return index.column() == Grade ? iconOf(row.verdict) : QVariant();
    default:
        return {};
    }
}

void RowsModel::show(RunId run, const QList<int>& numbers) {
    ++m_generation;
    if (run == m_run && numbers == m_numbers) {
        if (!numbers.isEmpty()) {
            emit dataChanged(index(0, 0), index(rowCount() - 1, Count - 1));
        }
        return;
    }
    beginResetModel();
    if (run != std::exchange(m_run, run)) {
        m_fetched.clear();
    }
    m_numbers = numbers;
    m_missed.clear();
    m_fetching.stop();
    m_isFetching = false;
    endResetModel();
}

void RowsModel::fetch() {
    if (m_isFetching) {
        return;
    }
    // What was scrolled past is dropped, and what lies just out of view comes along.
    constexpr qsizetype mostInView = 200;
    constexpr int margin = 20;
    std::set<int> places;
    for (const int missed : m_missed.last(std::min(mostInView, m_missed.size()))) {
        for (int place = std::max(0, missed - margin); place < std::min(rowCount(), missed + margin); ++place) {
            const Fetched* fetched = m_fetched.object(m_numbers.at(place));
            if (fetched == nullptr || fetched->generation != m_generation) {
                places.insert(place);
            }
        }
    }
    m_missed.clear();
    if (places.empty()) {
        return;
    }
    QList<int> numbers;
    for (const int place : places) {
        numbers << m_numbers.at(place);
    }
    m_isFetching = true;
    whenDone(m_store.rows(m_run, numbers), m_fetching.begin(),
             [this, first = *places.begin(), last = *places.rbegin(),
              generation = m_generation](const Result<QList<RowSummary>>& rows) {
                 m_isFetching = false;
                 if (!rows) {
                     emit failed(rows.error().message);
                     return;
                 }
                 for (const RowSummary& row : *rows) {
                     m_fetched.insert(row.number, new Fetched{row, generation});
                 }
                 emit dataChanged(index(first, 0), index(last, Count - 1));
                 m_soon.start();
             });
}

} // namespace pal::ui
