#include "ui/teach/lessons_page.h"

#include "core/teach/shelf.h"
#include "ui/teach/markdown_view.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/message_bar.h"
#include "ui/widgets/pane.h"
#include "ui/widgets/row_list.h"
#include "ui/widgets/splitter.h"

#include <QDesktopServices>
#include <QFileDialog>
#include <QListView>
#include <QRegularExpression>
#include <QToolButton>

namespace pal::ui {
namespace {

class OpenPane final : public Pane {
public:
    using Pane::body;
    using Pane::header;
    using Pane::Pane;
    using Pane::subtitle;
};

QString asMarkdown(QString text) {
    static const QRegularExpression punctuation("([[:punct:]])");
    return text.replace(punctuation, "\\\\1");
}

QString outlineOf(const Lesson& lesson) {
    QString text = asMarkdown(lesson.summary) + "\n\n";
    for (const LessonStep& step : lesson.steps) {
        const QString question = step.exhibits.first().recording.inputs.value("question").simplified();
        text += "1. " + asMarkdown(step.title.isEmpty() ? abridged(question, 80) : step.title) + '\n';
    }
    return text + '\n' + asMarkdown(creditsOf(lesson.steps)) + "\n\n" +
           LessonsPage::tr("The programs really run, here, with no model or network. Your own question and edits are "
                           "set aside during a lesson, and come back after it.");
}

} // namespace

LessonsPage::LessonsPage(QAction* exportAction)
    : openAction(makeAction(this, {"openLesson", tr("&Open a Lesson…"), "folder2-open"},
                            [this] {
                                const QString path = QFileDialog::getOpenFileName(
                                    window(), tr("Open a Lesson"), {}, tr("Lessons (*.lesson);;All files (*)"));
                                if (!path.isEmpty()) {
                                    open(path);
                                }
                            })),
      m_export(exportAction), m_start(makeAction(this, {"startLesson", tr("Start")}, [this] { start(); })),
      m_edit(makeAction(this, {"showLessonFile", tr("Show its folder"), "pencil"}, [this] {
          QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(selectedSource()).path()));
      })) {
    m_start->setIcon(icon("play-fill", Colour::Pass));
    openAction->setIconText(tr("Open a file…"));
}

void LessonsPage::showEvent(QShowEvent* /*event*/) {
    list();
    m_list->setFocus();
}

void LessonsPage::build() {
    m_list = makeRowList("lessonList", tr("Lessons"), &m_rows);
    m_list->setEditTriggers({});
    auto* shelf = new OpenPane(tr("Lessons"));
    shelf->header()->addWidget(buttonFor(openAction, true));
    shelf->body()->addWidget(m_list, 1);
    auto* help = new TextLabel(
        tr("To make your own, solve or compare a question, then choose Teach > Add to a Lesson."), Colour::Muted);
    help->setWordWrap(true);
    help->setMargin(gap);
    shelf->body()->addWidget(help);

    m_details = new MarkdownView("lessonDetails", tr("About the lesson"));
    m_message = new MessageBar("lessonMessage");
    auto* about = new OpenPane(tr("About"));
    auto* row = new QHBoxLayout;
    row->setContentsMargins(gap, gap, gap, gap);
    row->setSpacing(gap);
    QToolButton* start = raisedButton(m_start);
    emphasise(start);
    row->addWidget(start);
    row->addWidget(raisedButton(m_export));
    row->addWidget(raisedButton(m_edit));
    row->addStretch();
    about->body()->addLayout(row);
    about->body()->addWidget(m_message);
    about->body()->addWidget(m_details, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(makeSplitter("lessonsSplitter", Qt::Horizontal, {{shelf, 52}, {about, 48}}));

    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this, &LessonsPage::showSelected);
    connect(m_list, &QListView::activated, this, &LessonsPage::start);
}

void LessonsPage::list() {
    if (m_list == nullptr) {
        build();
    }
    const QString chosen = selectedSource();
    const QStringList shipped = shippedLessonNames();
    m_rows.clear();
    m_sources = shipped + ownLessonPaths() + m_opened;
    m_sources.removeDuplicates();
    for (const QString& source : std::as_const(m_sources)) {
        const Result<Lesson> lesson = loadLesson(source);
        const QString file = shipped.contains(source) ? QString() : QFileInfo(source).fileName();
        auto* row = lesson
                        ? new QStandardItem(icon(file.isEmpty() ? "mortarboard" : "pencil", Colour::Accent),
                                            lesson->title + '\n' + (lesson->summary.isEmpty() ? file : lesson->summary))
                        : new QStandardItem(icon("exclamation-triangle-fill", Colour::Fail),
                                            file + '\n' + tr("It cannot be read."));
        if (lesson) {
            row->setData(lesson->steps.size() == 1 ? tr("1 step") : tr("%1 steps").arg(lesson->steps.size()), TagRole);
        }
        m_rows.appendRow(row);
    }
    select(chosen);
}

QString LessonsPage::selectedSource() const {
    return m_list == nullptr ? QString() : m_sources.value(m_list->currentIndex().row());
}

Result<Lesson> LessonsPage::selected() const {
    return loadLesson(selectedSource());
}

void LessonsPage::select(const QString& source) {
    m_list->setCurrentIndex(m_rows.index(static_cast<int>(std::max<qsizetype>(0, m_sources.indexOf(source))), 0));
}

void LessonsPage::selectNext() {
    select(m_sources.value(m_list->currentIndex().row() + 1, selectedSource()));
}

void LessonsPage::showSelected() {
    const Result<Lesson> lesson = selected();
    m_start->setEnabled(lesson.has_value());
    m_edit->setEnabled(!shippedLessonNames().contains(selectedSource()));
    m_message->clear();
    if (lesson) {
        m_details->display(lesson->title, outlineOf(*lesson));
    } else {
        m_details->display({}, {});
        m_message->say(MessageBar::Kind::Problem, lesson.error().message, {{tr("Read it again"), [this] { list(); }}});
    }
}

void LessonsPage::start() {
    if (const Result<Lesson> lesson = selected()) {
        emit started(*lesson);
    }
}

void LessonsPage::open(const QString& path) {
    m_opened << QFileInfo(path).absoluteFilePath();
    startAt(m_opened.last());
}

void LessonsPage::startFirst() {
    startAt(shippedLessonNames().first());
}

void LessonsPage::startAt(const QString& source) {
    emit wanted();
    list();
    select(source);
    start();
}

} // namespace pal::ui
