#include "ui/result/datum_tree.h"

#include "ui/widgets/labels.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>

#include <optional>

namespace pal::ui {
namespace {

using Kind = Datum::Kind;

enum Column : std::uint8_t { NameColumn, ValueColumn };

/// An element that holds only text stands for that text.
const Datum& leafOf(const Datum& datum) {
    const bool holdsText = datum.kind == Kind::Element && datum.items.size() == 1 && datum.items[0].name == u"#text";
    return holdsText ? datum.items[0] : datum;
}

} // namespace

QString summaryOf(const Datum& datum) {
    constexpr qsizetype maxCharacters = 300;
    if (datum.isScalar()) {
        return abridged(datum.text, maxCharacters).replace('\n', u'↵');
    }
    const auto count = static_cast<qulonglong>(datum.items.size());
    const bool isMap = datum.kind == Kind::Map;
    return count == 0   ? DatumTree::tr("empty")
           : count == 1 ? (isMap ? DatumTree::tr("1 key") : DatumTree::tr("1 item"))
                        : (isMap ? DatumTree::tr("%L1 keys") : DatumTree::tr("%L1 items")).arg(count);
}

/// A datum, or a range of a long one's items.
class DatumTree::Row : public QTreeWidgetItem {
public:
    Row(const QString& label, const Datum& shown, std::size_t from, std::size_t to, std::optional<std::size_t> at)
        : QTreeWidgetItem({label}), datum(shown), first(from), end(to), place(at) {
        setChildIndicatorPolicy(end > first && !leafOf(datum).isScalar() ? ShowIndicator : DontShowIndicator);
    }

    [[nodiscard]] QVariant data(int column, int role) const override {
        const Datum& leaf = leafOf(datum);
        if (column == ValueColumn && role == Qt::DisplayRole && (place || parent() == nullptr)) {
            return leaf.kind == Kind::Text && datum.kind != Kind::Element && !isXml ? '"' + summaryOf(leaf) + '"'
                                                                                    : summaryOf(leaf);
        }
        if (column == ValueColumn && role == Qt::ForegroundRole) {
            return colour(!leaf.isScalar()            ? Colour::Muted
                          : leaf.kind == Kind::Text   ? Colour::String
                          : leaf.kind == Kind::Number ? Colour::Number
                                                      : Colour::Keyword);
        }
        return QTreeWidgetItem::data(column, role);
    }

    [[nodiscard]] QString path() const {
        const auto* above = dynamic_cast<const Row*>(parent());
        return above == nullptr ? pathOfRoot(datum)
               : place          ? pathOfItem(above->path(), above->datum, *place)
                                : above->path();
    }

    const Datum& datum;
    std::size_t first;
    std::size_t end;
    std::optional<std::size_t> place; ///< In its parent. A range and the root have none.
    bool isXml = false;
};

DatumTree::DatumTree(std::shared_ptr<const Datum> root) : m_root(std::move(root)) {
    setObjectName("resultTree");
    setAccessibleName(tr("The result as a tree"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setFont(codeFont());
    header()->setFont(QApplication::font());
    setHeaderLabels({tr("Name"), tr("Value")});
    setColumnWidth(NameColumn, fontMetrics().averageCharWidth() * 36);
    connect(this, &QTreeWidget::itemExpanded, this,
            [this](QTreeWidgetItem* item) { addItems(dynamic_cast<Row&>(*item)); });
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (const auto* row = dynamic_cast<Row*>(item)) {
            emit pathChosen(row->path());
        }
    });
    const QString name = m_root->kind == Kind::Element ? m_root->name : "$";
    addTopLevelItem(new Row(name, *m_root, 0, m_root->items.size(), std::nullopt));
    openFirstLevels();
}

void DatumTree::addItems(Row& row) {
    constexpr std::size_t mostRows = 100;
    if (row.childCount() > 0) {
        return;
    }
    std::size_t stride = 1;
    while ((row.end - row.first) > stride * mostRows) {
        stride *= mostRows;
    }
    QList<QTreeWidgetItem*> rows;
    for (std::size_t index = row.first; index < row.end; index += stride) {
        const Datum& item = row.datum.items[index];
        const std::size_t end = std::min(index + stride, row.end);
        const QString name = row.datum.kind == Kind::List ? QString("[%1]").arg(index) : abridged(item.name, mostRows);
        auto* added = stride == 1 ? new Row(name, item, 0, item.items.size(), index)
                                  : new Row(QString("[%1 … %2]").arg(index).arg(end - 1), row.datum, index, end, {});
        added->isXml = m_root->kind == Kind::Element;
        rows << added;
    }
    row.addChildren(rows);
}

void DatumTree::openFirstLevels() {
    int room = 200;
    for (QList<QTreeWidgetItem*> waiting{topLevelItem(0)}; !waiting.isEmpty() && room > 0;) {
        auto& row = dynamic_cast<Row&>(*waiting.takeFirst());
        if (row.childIndicatorPolicy() == QTreeWidgetItem::ShowIndicator && (row.place || row.parent() == nullptr)) {
            addItems(row);
            row.setExpanded(true);
            room -= row.childCount();
            for (int child = 0; child < row.childCount(); ++child) {
                waiting << row.child(child);
            }
        }
    }
}

void DatumTree::keyPressEvent(QKeyEvent* event) {
    const auto* row = dynamic_cast<Row*>(currentItem());
    if (event->matches(QKeySequence::Copy) && row != nullptr && leafOf(row->datum).kind != Kind::Element) {
        QApplication::clipboard()->setText(toText(leafOf(row->datum)));
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace pal::ui
