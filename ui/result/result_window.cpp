#include "ui/result/result_window.h"

#include "core/answer/document/document.h"
#include "core/base/background.h"
#include "core/base/files.h"
#include "ui/result/datum_table.h"
#include "ui/result/datum_tree.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/text_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QFileInfo>
#include <QPainter>
#include <QPointer>
#include <QRegularExpression>
#include <QTabWidget>
#include <QTableView>
#include <QToolButton>

namespace pal::ui {
namespace {

/// As large as fits, and no larger than it was drawn.
class FigureView final : public QWidget {
public:
    explicit FigureView(QImage image) : m_image(std::move(image)) { setObjectName("resultFigure"); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QSize room = size() - QSize(2 * gap, 2 * gap);
        QRect place({}, m_image.size().scaled(room.boundedTo(m_image.size()), Qt::KeepAspectRatio));
        place.moveCenter(rect().center());
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        painter.drawImage(place, m_image);
    }

private:
    QImage m_image;
};

constexpr qsizetype maxTextBytes = TextView::maxCharacters - 1;

} // namespace

ResultWindow::ResultWindow(const AttemptList& attempts, QWidget* parent)
    : QDialog(parent), m_attempts(attempts), m_tabs(new QTabWidget),
      m_copy(makeAction(this, {"copyResult", tr("Copy"), "clipboard"}, [this] { copy(); })),
      m_save(makeAction(this, {"saveResult", tr("Save…"), "save", {QKeySequence::Save}}, [this] { save(); })) {
    setObjectName("resultWindow");
    setWindowTitle(tr("Result"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_tabs->setObjectName("resultTabs");
    m_tabs->setDocumentMode(true);
    m_caption->setObjectName("resultCaption");
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(gap, gap, gap, gap);
    footer->setSpacing(smallGap);
    footer->addWidget(m_caption, 1);
    footer->addWidget(raisedButton(m_copy));
    footer->addWidget(raisedButton(m_save));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_message);
    column->addWidget(m_tabs, 1);
    column->addWidget(m_empty, 1);
    column->addLayout(footer);
    resize(parent->window()->size() * 0.8);
    showPages({});
    connect(m_tabs, &QTabWidget::currentChanged, this, [this] {
        m_chosenTitle = m_pages.value(m_tabs->currentIndex()).title;
        describePage();
    });
    for (const auto signal : {&AttemptList::currentChanged, &AttemptList::concealedChanged}) {
        connect(&attempts, signal, this, [this] { refresh(); });
    }
    refresh();
}

bool ResultWindow::isWorthOpening(const Entry& entry) {
    constexpr qsizetype fitsThePane = 100;
    const Execution& execution = entry.attempt.execution;
    const qsizetype length = std::max(execution.answer.value_or(QString()).size(), entry.attempt.response.size());
    return entry.stage == Entry::Stage::Done &&
           (!execution.artifacts.isEmpty() ||
            (execution.answer && (entry.environment.format != Format::Plain || length > fitsThePane)));
}

QList<ResultWindow::Page> ResultWindow::pagesOf(const Shown& shown) {
    using View = Page::View;
    const auto read = [](const QString& text, Format format, Page& page) {
        if (Result<Datum> datum = readDocument(text, format); datum && !datum->isScalar()) {
            page.datum = std::make_shared<Datum>(std::move(*datum));
            page.columns = columnsOf(*page.datum);
        }
    };
    QList<Page> pages;
    const auto add = [&](Page page, View view, const QString& title) {
        page.view = view;
        page.title = title;
        pages << page;
    };
    if (shown.answer) {
        Page page{.fileName = "result." + (shown.format == Format::Plain ? "txt" : formatName(shown.format)),
                  .bytes = shown.answer->toUtf8() + '\n'};
        read(*shown.answer, shown.format, page);
        if (!page.columns.isEmpty()) {
            add(page, View::Table, tr("Table"));
        }
        if (page.datum && shown.format != Format::Csv) {
            add(page, View::Tree, tr("Tree"));
        }
        add(page, View::Text, shown.format == Format::Plain ? tr("Answer") : formatName(shown.format).toUpper());
    }
    if (!shown.response.isEmpty()) {
        add({.fileName = "response.txt", .bytes = shown.response.toUtf8() + '\n'}, View::Text, tr("Response"));
    }
    const qsizetype firstArtifact = pages.size();
    for (const Artifact& artifact : shown.artifacts) {
        static const QRegularExpression unsafe(R"([^\w-]+)");
        const QString name = abridged(QString::fromStdString(artifact.name).simplified(), 40);
        const bool isFigure = artifact.kind == Artifact::Kind::Figure;
        Page page{.fileName = QString(name).replace(unsafe, "-") + (isFigure ? ".png" : ".csv"),
                  .bytes = QByteArray::fromStdString(artifact.bytes)};
        if (isFigure) {
            page.image.loadFromData(page.bytes, "PNG");
        } else {
            read(QString::fromUtf8(page.bytes), Format::Csv, page);
        }
        add(page, isFigure ? View::Figure : page.columns.isEmpty() ? View::Text : View::Table, name);
    }
    // A plain answer already stands in its pane.
    if (shown.format == Format::Plain) {
        std::rotate(pages.begin(), pages.begin() + firstArtifact, pages.end());
    }
    return pages;
}

QCoro::Task<> ResultWindow::refresh() {
    const Entry* entry = m_attempts.current();
    Shown shown;
    if (entry != nullptr && entry->stage == Entry::Stage::Done && !m_attempts.isConcealed()) {
        const Attempt& attempt = entry->attempt;
        shown = {attempt.execution.answer, attempt.response, entry->environment.format, attempt.execution.artifacts};
    }
    setWindowTitle(entry == nullptr ? tr("Result") : tr("Result: %1").arg(entry->title()));
    const bool hasResult = shown.answer || !shown.artifacts.isEmpty();
    m_empty->setText(hasResult                  ? tr("Reading the result…")
                     : entry == nullptr         ? tr("A result will appear here.")
                     : m_attempts.isConcealed() ? tr("Hidden until it is revealed.")
                                                : entry->state());
    if (shown.answer == m_shown.answer && shown.response == m_shown.response && shown.format == m_shown.format &&
        shown.artifacts.isSharedWith(m_shown.artifacts)) {
        co_return;
    }
    m_shown = shown;
    showPages({});
    const QPointer self(this);
    const int reading = ++m_reading;
    const auto work = [shown] { return pagesOf(shown); };
    const QList<Page> pages = co_await inBackground(work);
    if (self && reading == m_reading) {
        showPages(pages);
    }
}

void ResultWindow::showPages(const QList<Page>& pages) {
    const QSignalBlocker quiet(m_tabs);
    while (m_tabs->count() > 0) {
        delete m_tabs->widget(0);
    }
    // Freeing a large document would hold up the window.
    QThreadPool::globalInstance()->start([old = std::exchange(m_pages, pages)]() mutable { old.clear(); });
    for (const Page& page : pages) {
        const int index = m_tabs->addTab(viewOf(page), QString(page.title).replace('&', "&&"));
        if (page.title == m_chosenTitle) {
            m_tabs->setCurrentIndex(index);
        }
    }
    m_tabs->setVisible(!pages.isEmpty());
    m_empty->setVisible(pages.isEmpty());
    m_copy->setEnabled(!pages.isEmpty());
    m_save->setEnabled(!pages.isEmpty());
    if (!pages.isEmpty()) {
        m_tabs->currentWidget()->setFocus();
    }
    describePage();
}

QWidget* ResultWindow::viewOf(const Page& page) {
    switch (page.view) {
    case Page::View::Table:
        return makeDatumTable(page.datum, page.columns);
    case Page::View::Tree: {
        auto* tree = new DatumTree(page.datum);
        connect(tree, &DatumTree::pathChosen, m_caption, &QLabel::setText);
        return tree;
    }
    case Page::View::Figure:
        return new FigureView(page.image);
    default:
        auto* text = new TextView("resultText", tr("The result as text"));
        text->setRuns({{QString::fromUtf8(page.bytes.left(maxTextBytes))}});
        return text;
    }
}

void ResultWindow::describePage() {
    const Page page = m_pages.value(m_tabs->currentIndex());
    QStringList facts;
    if (page.view == Page::View::Table) {
        facts << tr("Rows: %L1. Columns: %2.").arg(page.datum->items.size()).arg(page.columns.size());
    } else if (page.view == Page::View::Figure && page.image.isNull()) {
        facts << tr("This figure cannot be read.");
    } else if (page.view == Page::View::Text && page.bytes.size() > maxTextBytes) {
        facts << tr("Only the start is shown. Copy and Save take all of it.");
    }
    if (!m_pages.isEmpty()) {
        facts << tr("Size: %1.").arg(locale().formattedDataSize(page.bytes.size(), 1, QLocale::DataSizeSIFormat));
    }
    m_caption->setText(facts.join(' '));
}

void ResultWindow::copy() {
    const Page& page = m_pages.at(m_tabs->currentIndex());
    page.view == Page::View::Figure ? QApplication::clipboard()->setImage(page.image)
                                    : QApplication::clipboard()->setText(QString::fromUtf8(page.bytes));
    m_caption->setText(tr("Copied."));
}

QCoro::Task<> ResultWindow::save() {
    const QPointer self(this);
    const Page page = m_pages.at(m_tabs->currentIndex());
    const QString ending = QFileInfo(page.fileName).suffix();
    const QString path =
        askWhereToSave(this, tr("Save the Result"), page.fileName, QString("%1 (*.%2)").arg(ending.toUpper(), ending));
    if (path.isEmpty()) {
        co_return;
    }
    const auto work = [path, bytes = page.bytes] { return writeFileAtomically(path, bytes); };
    const Result<> saved = co_await inBackground(work);
    if (self && saved) {
        m_message->clear();
        m_caption->setText(tr("Saved as %1.").arg(path));
    } else if (self) {
        m_message->say(MessageBar::Kind::Problem, saved.error().message);
    }
}

} // namespace pal::ui
