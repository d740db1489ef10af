#include "ui/steps/variables_view.h"

#include "core/debug/lookup.h"
#include "core/trace/repr.h"
#include "ui/widgets/actions.h"

#include <QEvent>
#include <QHeaderView>
#include <QScrollBar>

namespace pal::ui {
namespace {

enum Column : std::uint8_t { NameColumn, ValueColumn, TypeColumn };
constexpr std::size_t itemsAtOnce = 100;
constexpr std::size_t valueRoom = 300;

QString toText(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Where an item stands in the tree, by the names above it.
QString placeOf(const QTreeWidgetItem* item) {
    return item == nullptr ? QString()
                           : placeOf(item->parent()) + '\n' + item->data(NameColumn, Qt::UserRole).toString();
}

} // namespace

/// A value, or a range of a long value's items.
class VariablesView::Node : public QTreeWidgetItem {
public:
    Node(QTreeWidgetItem* parent, const QString& label, debug::ValuePath valuePath, trace::ValueRef ref,
         std::size_t from, std::size_t to)
        : QTreeWidgetItem(parent, {label}, UserType), path(std::move(valuePath)), value(ref), first(from), end(to) {
        setData(NameColumn, Qt::UserRole, label);
        setChildIndicatorPolicy(end > first ? ShowIndicator : DontShowIndicator);
    }

    debug::ValuePath path;
    trace::ValueRef value;
    std::size_t first;
    std::size_t end;
};

VariablesView::VariablesView(const Playback& playback) : m_playback(playback) {
    setObjectName("variables");
    setAccessibleName(tr("Variables"));
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(largeGap + smallGap);
    setHeaderLabels({tr("Name"), tr("Value"), tr("Type")});
    setHeaderHidden(true);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(ValueColumn, QHeaderView::Stretch);
    setColumnWidth(TypeColumn, fontMetrics().averageCharWidth() * 9);

    connect(&playback, &Playback::stepChanged, this, [this] { rebuild(); });
    connect(this, &QTreeWidget::itemCollapsed, this, [this](QTreeWidgetItem* item) { m_open[placeOf(item)] = false; });
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
        m_open[placeOf(item)] = true;
        if (item->type() == QTreeWidgetItem::UserType && item->childCount() == 0) {
            addItems(*static_cast<Node*>(item));
        }
    });
    const auto choose = [this](QTreeWidgetItem* item) {
        if (item->type() == QTreeWidgetItem::UserType && !item->text(ValueColumn).isEmpty()) {
            const debug::ValuePath path = static_cast<Node*>(item)->path;
            QString name = toText(m_playback.replay()->trace.name(path.variable.name));
            for (const std::string& label : path.labels) {
                name += toText(label);
            }
            emit valueChosen(path, name);
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    connect(this, &QTreeWidget::itemActivated, this, choose);
}

void VariablesView::showCall(std::size_t depth) {
    rebuild(depth);
}

void VariablesView::changeEvent(QEvent* event) {
    QTreeWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        rebuild();
    }
}

void VariablesView::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    setColumnHidden(TypeColumn, width() < fontMetrics().averageCharWidth() * 45);
    fitNames();
}

void VariablesView::rebuild(std::optional<std::size_t> depth) {
    const int scrolled = verticalScrollBar()->value();
    clear();
    if (!m_playback.replay()) {
        return;
    }
    const auto& frames = m_playback.cursor().state().frames();
    const auto shown = static_cast<std::uint32_t>(depth.value_or(frames.size() - 1));
    if (shown == 0) {
        addFrame(0, invisibleRootItem());
    } else {
        const QString function = toText(m_playback.replay()->trace.name(frames[shown].function));
        for (const auto& [at, title] : {std::pair{shown, tr("In %1()").arg(function)}, {0U, tr("Global")}}) {
            QTreeWidgetItem* group = addGroup(invisibleRootItem(), title);
            addFrame(at, group);
            group->setExpanded(m_open.value(placeOf(group), true));
        }
    }
    reopen(invisibleRootItem());
    fitNames();
    verticalScrollBar()->setValue(scrolled);
}

void VariablesView::fitNames() {
    setColumnWidth(NameColumn,
                   std::clamp(sizeHintForColumn(NameColumn) + gap, viewport()->width() / 4, viewport()->width() / 2));
}

void VariablesView::reopen(QTreeWidgetItem* item) {
    for (int at = 0; at < item->childCount(); ++at) {
        if (QTreeWidgetItem* child = item->child(at); m_open.value(placeOf(child))) {
            child->setExpanded(true);
            reopen(child);
        }
    }
}

QTreeWidgetItem* VariablesView::addGroup(QTreeWidgetItem* parent, const QString& title) {
    auto* group = new QTreeWidgetItem(parent, {title});
    group->setData(NameColumn, Qt::UserRole, title);
    group->setForeground(NameColumn, colour(Colour::Muted));
    group->setFirstColumnSpanned(true);
    return group;
}

void VariablesView::addFrame(std::uint32_t depth, QTreeWidgetItem* parent) {
    const trace::Cursor& cursor = m_playback.cursor();
    std::array<std::vector<trace::Variable>, 3> sorted;
    for (const trace::Variable& variable : cursor.state().frames()[depth].variables) {
        const bool preloaded = variable.value < cursor.state().preloadEnd();
        sorted.at(preloaded ? 2 : debug::isDefinition(cursor, variable.value) ? 1 : 0).push_back(variable);
    }
    const bool isLater = !m_playback.replay()->job.earlier.empty();
    const std::array titles{QString(), tr("Imports and definitions"),
                            isLater ? tr("From before this turn") : tr("Preloaded by the template")};
    constexpr std::size_t maxVariables = 1000;
    for (std::size_t kind = 0; kind < sorted.size(); ++kind) {
        const auto& variables = sorted.at(kind);
        QTreeWidgetItem* group = kind == 0 || variables.empty() ? parent : addGroup(parent, titles.at(kind));
        for (const trace::Variable& variable : std::span(variables).first(std::min(variables.size(), maxVariables))) {
            addValue(group, {{depth, variable.name}, {}}, toText(cursor.trace().name(variable.name)), variable.value);
        }
        if (kind == 2 && isLater && group != parent) {
            group->setExpanded(m_open.value(placeOf(group), true));
        }
        if (variables.size() > maxVariables) {
            addGroup(group, tr("… %L1 more").arg(variables.size() - maxVariables));
        }
    }
}

void VariablesView::addValue(QTreeWidgetItem* parent, const debug::ValuePath& path, const QString& label,
                             trace::ValueRef value) {
    const trace::Cursor& cursor = m_playback.cursor();
    auto* node = new Node(parent, label, path, value, 0, debug::itemCount(cursor, value));
    const QString text = toText(repr(cursor, value, valueRoom));
    node->setText(ValueColumn, QString(text).replace('\n', ' '));
    node->setToolTip(ValueColumn, plainToolTip(text));
    node->setText(TypeColumn, toText(typeName(cursor, value)));
    node->setForeground(TypeColumn, colour(Colour::Muted));
    if (debug::changedAt(cursor, value)) {
        QFont bold = font();
        bold.setBold(true);
        for (const int column : {NameColumn, ValueColumn, TypeColumn}) {
            node->setBackground(column, colour(Colour::ChangedFill));
        }
        node->setFont(ValueColumn, bold);
        node->setData(ValueColumn, Qt::AccessibleDescriptionRole, tr("changed by this step"));
    }
}

void VariablesView::addItems(Node& node) {
    std::size_t stride = 1;
    while (node.end - node.first > stride * itemsAtOnce) {
        stride *= itemsAtOnce;
    }
    for (std::size_t at = node.first; at < node.end; at += stride) {
        if (stride > 1) {
            const std::size_t end = std::min(at + stride, node.end);
            // Known by its start alone, so that it stays open while the list grows.
            auto* range = new Node(&node, QString("%1…").arg(at), node.path, node.value, at, end);
            range->setText(NameColumn, tr("%1 to %2").arg(at).arg(end - 1));
            continue;
        }
        const debug::Item item = debug::itemAt(m_playback.cursor(), node.value, at);
        debug::ValuePath path = node.path;
        path.labels.push_back(item.label);
        addValue(&node, path, toText(item.label), item.value);
    }
}

} // namespace pal::ui
