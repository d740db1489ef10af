#include "ui/datasets/data_pane.h"

#include "core/base/background.h"
#include "core/eval/wording.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/dialogs.h"
#include "ui/datasets/mapping_bar.h"
#include "ui/datasets/parts.h"
#include "ui/datasets/preview_model.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/row_list.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QSettings>
#include <QStackedLayout>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>

namespace pal::ui {
namespace {

struct Reading {
    Result<DatasetSummary> summary;
    QStringList badRows; ///< The first numbers.
};

Reading readThrough(const DatasetSource& source, const std::stop_token& stop) {
    Reading reading;
    const auto visit = [&](const Row& row) {
        if (constexpr qsizetype mostNamed = 50; !row.problem.isEmpty() && reading.badRows.size() < mostNamed) {
            reading.badRows << QString::number(row.number);
        }
        return true;
    };
    reading.summary = readDataset(source, visit, stop);
    return reading;
}

} // namespace

DataPane::DataPane(Desk& desk)
    : Pane(tr("Data")), m_desk(desk), m_stack(new QStackedLayout), m_message(new MessageBar("datasetMessage")),
      m_model(new PreviewModel(this)) {
    subtitle()->setObjectName("datasetName");
    QToolButton* last = nullptr;
    for (QAction* action : {desk.actions.openFile, desk.actions.typeRows, desk.actions.publicSet}) {
        last = buttonFor(action, true);
        header()->addWidget(last);
    }
    body()->addWidget(m_message);
    body()->addLayout(m_stack, 1);
    m_stack->addWidget(buildWelcome());
    m_stack->addWidget(buildPreview(*last));
}

QWidget* DataPane::buildWelcome() {
    auto* title = new TextLabel(tr("Did my change help?"));
    emphasise(title, 1.5);
    auto* help = new TextLabel(tr("One question proves nothing about a template. Run it over many, read the failures, "
                                  "change it, and compare.\n\nDrop a file here: JSON Lines, JSON, CSV, TSV or xlsx, "
                                  "with a question and, if you have one, its answer in each row."),
                               Colour::Muted);
    help->setAlignment(Qt::AlignCenter);
    help->setWordWrap(true);
    help->setFixedWidth(fontMetrics().averageCharWidth() * 72);
    help->setMinimumHeight(help->heightForWidth(help->width()));
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    for (QAction* action : {m_desk.actions.openFile, m_desk.actions.typeRows, m_desk.actions.publicSet}) {
        QToolButton* button = raisedButton(action);
        button->setMinimumHeight(2 * fontMetrics().height());
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* welcome = new QWidget;
    welcome->setBackgroundRole(QPalette::Base);
    welcome->setAutoFillBackground(true);
    auto* column = new QVBoxLayout(welcome);
    column->setSpacing(largeGap);
    column->addStretch(2);
    column->addWidget(title, 0, Qt::AlignHCenter);
    column->addWidget(help, 0, Qt::AlignHCenter);
    column->addLayout(buttons);
    column->addStretch(3);
    welcome->setFocusProxy(buttons->itemAt(1)->widget());
    setFocusProxy(welcome);
    return welcome;
}

QWidget* DataPane::buildPreview(QWidget& lastButton) {
    m_mapping = new MappingBar(lastButton);
    m_tabs = makeTabs("previewTabs", {tr("First rows"), tr("As the file has them")});
    m_table = makeTable("preview", tr("The first rows"), m_model);
    // Questions often start alike, with a table or an instruction.
    m_table->setTextElideMode(Qt::ElideMiddle);
    m_counts->setObjectName("datasetCounts");
    m_counts->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_notes->setObjectName("datasetNotes");
    m_notes->setWordWrap(true);
    m_notes->setMinimumWidth(1);
    m_notes->setMargin(gap);
    m_notes->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* tabRow = new QHBoxLayout;
    tabRow->setContentsMargins(gap, 0, gap, 0);
    tabRow->addWidget(m_tabs);
    tabRow->addWidget(m_counts, 1);
    auto* preview = new QWidget;
    preview->setFocusProxy(m_table);
    auto* column = new QVBoxLayout(preview);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_mapping);
    column->addLayout(tabRow);
    column->addWidget(m_table, 1);
    column->addWidget(m_notes);
    connect(m_tabs, &QTabBar::currentChanged, this, &DataPane::showPreview);
    connect(m_mapping, &MappingBar::changed, this, [this](const Mapping& mapping) {
        m_source.mapping = mapping;
        read();
    });
    return preview;
}

void DataPane::browse() {
    if (const QString path = QFileDialog::getOpenFileName(
            this, tr("Open a Data Set"), m_credit.isEmpty() && m_typed.isEmpty() ? m_source.path : QString(),
            tr("Data sets (*.jsonl *.json *.csv *.tsv *.xlsx *.txt);;All files (*)"));
        !path.isEmpty()) {
        openFile(path);
    }
}

void DataPane::openFile(const QString& path) {
    open(path, QFileInfo(path).completeBaseName());
}

void DataPane::typeRows() {
    if (const auto text = askForRows(this, m_typed)) {
        useText(*text);
    }
}

void DataPane::useText(const QString& text) {
    m_typed = text;
    m_desk.chores.await(inBackground([text] { return savePastedRows(text); }),
                        [this](const QString& path) { open(path, tr("typed rows")); });
}

void DataPane::pickPublicSet() {
    if (const auto set = askForPublicSet(this)) {
        m_desk.chores.run(
            tr("Downloading. %1").arg(creditOf(*set)),
            [&](const Watch& watch) { return fetchPublicSet(*set, inKilobytes(watch), watch.stop); },
            [this, set](const QString& path) { open(path, set->name, creditOf(*set)); });
    }
}

void DataPane::save() const {
    m_desk.settings.setValue("data/last",
                             QStringList{m_source.path, m_name, m_credit, mappingToText(m_source.mapping)});
}

void DataPane::restore() {
    if (const QStringList last = m_desk.settings.value("data/last").toStringList();
        m_source.path.isEmpty() && last.size() == 4 && QFileInfo::exists(last[0])) {
        open(last[0], last[1], last[2], mappingFromText(last[3]).value_or(Mapping()));
    }
}

void DataPane::refresh() {
    if (!m_source.path.isEmpty() && QFileInfo(m_source.path).lastModified() != m_modified) {
        read();
    }
}

void DataPane::open(const QString& path, const QString& name, const QString& credit, const Mapping& mapping) {
    m_source.path = path;
    m_source.mapping = mapping;
    m_name = name;
    m_credit = credit;
    subtitle()->setText(name);
    m_tabs->setCurrentIndex(0);
    read();
}

void DataPane::setInputs(const QStringList& inputs) {
    if (inputs != std::exchange(m_source.inputs, inputs) && !m_source.path.isEmpty()) {
        read();
    }
}

void DataPane::read() {
    m_source.mapping.inputs.removeIf(
        [this](QMap<QString, QString>::iterator input) { return !m_source.inputs.contains(input.key()); });
    m_modified = QFileInfo(m_source.path).lastModified();
    m_summary.reset();
    m_isRefused = false;
    m_skipsBadRows = false;
    m_message->clear();
    m_counts->setText(tr("Reading…"));
    emit changed();

    const std::stop_token stop = m_reading.begin();
    const auto takeSummary = [this](const Reading& reading) {
        const auto& [summary, badRows] = reading;
        if (summary) {
            m_summary = *summary;
            m_badRows = badRows;
            showSummary();
        } else {
            refuse(summary.error().message);
        }
    };
    const auto takePreview = [this, stop, takeSummary](const Result<DatasetPreview>& preview) {
        const bool hadFocus = m_stack->currentWidget()->isAncestorOf(window()->focusWidget());
        m_stack->setCurrentIndex(preview ? 1 : 0);
        setFocusProxy(m_stack->currentWidget());
        if (hadFocus) {
            setFocus();
        }
        m_preview = preview.value_or(DatasetPreview());
        m_mapping->showLayout(m_source, m_preview.layout);
        showPreview();
        if (!preview || !preview->problem.isEmpty()) {
            // The reader goes on to say how the command line maps a column.
            refuse(preview ? tr("%1. Choose its column below.").arg(preview->problem.section(". ", 0, 0))
                           : preview.error().message);
            return;
        }
        whenDone(inBackground([source = m_source, stop] { return readThrough(source, stop); }), stop, takeSummary);
    };
    whenDone(inBackground([source = m_source, stop] { return previewDataset(source, stop); }), stop, takePreview);
}

void DataPane::refuse(const QString& why) {
    m_isRefused = true;
    m_counts->clear();
    m_message->say(MessageBar::Kind::Problem, why);
    emit changed();
}

void DataPane::showPreview() {
    const bool fits = m_preview.problem.isEmpty();
    const bool asRows = fits && m_tabs->currentIndex() == 0;
    m_tabs->setVisible(fits);
    asRows ? m_model->showRows(m_preview, m_source.inputs) : m_model->showCells(m_preview);
    QHeaderView* columns = m_table->horizontalHeader();
    const int digit = fontMetrics().horizontalAdvance('0');
    columns->setSectionResizeMode(QHeaderView::Interactive);
    columns->setStretchLastSection(!asRows);
    for (int column = 0; column < columns->count(); ++column) {
        columns->resizeSection(column, digit * (column == 0 ? 6 : asRows ? 18 : 30));
    }
    if (asRows) {
        columns->setSectionResizeMode(1, QHeaderView::Stretch);
    }
    const QString notes = (QStringList{m_credit} + m_preview.layout.notes).join(' ').trimmed();
    m_notes->setText(abridged(notes, 700));
    m_notes->setVisible(!notes.isEmpty());
}

void DataPane::showSummary() {
    const qint64 good = m_summary->rows - m_summary->bad;
    const QString labels = m_summary->labelled == 0      ? tr("no labels")
                           : m_summary->labelled >= good ? tr("all labelled")
                                                         : tr("%1 labelled").arg(countText(m_summary->labelled));
    QString counts = tr("%1: %2 rows, %3").arg(m_summary->layout.format, countText(good), labels);
    if (m_skipsBadRows) {
        counts += tr("; bad rows left out: %1").arg(countText(m_summary->bad));
        m_message->clear();
    } else if (m_summary->bad > 0) {
        const auto skip = [this] {
            m_skipsBadRows = true;
            showSummary();
        };
        m_message->say(MessageBar::Kind::Problem,
                       tr("Rows that cannot be used (%1): %2")
                               .arg(countText(m_summary->bad),
                                    m_badRows.join(", ") + (m_summary->bad > m_badRows.size() ? ", …" : ".")) +
                           '\n' + abridged(m_summary->problems.value(0), 300),
                       {{tr("Read it again"), [this] { read(); }}, {tr("Leave them out"), skip}});
    }
    m_counts->setText(counts);
    emit changed();
}

Result<FileRows> DataPane::rows() const {
    if (m_source.path.isEmpty()) {
        return failure(tr("Choose a data set."));
    }
    if (!m_summary) {
        return failure(m_isRefused ? tr("The data set cannot be used as it is.") : tr("Reading the data set…"));
    }
    if (m_summary->bad > 0 && !m_skipsBadRows) {
        return failure(tr("Mend the bad rows, or leave them out."));
    }
    return FileRows{.source = m_source, .skipBadRows = m_skipsBadRows};
}

} // namespace pal::ui
