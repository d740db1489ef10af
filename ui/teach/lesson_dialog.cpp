#include "ui/teach/lesson_dialog.h"

#include "core/teach/shelf.h"
#include "ui/widgets/message_bar.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace pal::ui {

LessonDialog::LessonDialog(LessonStep step, const QString& lastPath, QWidget* parent)
    : QDialog(parent), m_step(std::move(step)), m_lesson(new QComboBox), m_lessonTitle(new QLineEdit),
      m_title(new QLineEdit), m_text(new QPlainTextEdit), m_reveal(new QPlainTextEdit),
      m_message(new MessageBar("lessonDialogMessage")) {
    setObjectName("lessonDialog");
    setWindowTitle(tr("Add to a Lesson"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_lesson->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_lesson->addItem(tr("A new lesson"));
    for (const QString& path : ownLessonPaths()) {
        if (const Result<Lesson> lesson = loadLesson(path)) {
            m_lesson->addItem(lesson->title, path);
        }
    }
    m_text->setPlaceholderText(tr("What the learner should look at or try. Markdown works."));
    m_reveal->setPlaceholderText(tr("Optional. With words here, the answers are hidden until Reveal shows both."));
    auto* form = new QFormLayout(this);
    const auto add = [form](const char* name, const QString& label, QWidget* field) {
        field->setObjectName(name);
        form->addRow(label, field);
    };
    add("lessonChoice", tr("&Lesson"), m_lesson);
    add("lessonTitle", tr("Its &name"), m_lessonTitle);
    add("stepTitle", tr("&Step's title"), m_title);
    add("stepText", tr("&Text"), m_text);
    add("stepReveal", tr("To &reveal"), m_reveal);
    for (QPlainTextEdit* field : {m_text, m_reveal}) {
        field->setTabChangesFocus(true);
        field->setMaximumHeight(fontMetrics().height() * 8);
    }
    auto* credit = new TextLabel(
        tr("The step holds the question, the template and the replies as they are now. %1").arg(creditsOf({m_step})),
        Colour::Muted);
    credit->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    form->addRow({}, credit);
    form->addRow(m_message);
    form->addRow(buttons);
    buttons->addButton(tr("Add the Step"), QDialogButtonBox::AcceptRole)->setDefault(true);
    resize(fontMetrics().averageCharWidth() * 84, 0);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_lesson, &QComboBox::currentIndexChanged, form,
            [this, form](int index) { form->setRowVisible(m_lessonTitle, index == 0); });
    m_lesson->setCurrentIndex(std::max(0, m_lesson->findData(lastPath)));
    (m_lesson->currentIndex() == 0 ? m_lessonTitle : m_title)->setFocus();
}

void LessonDialog::accept() {
    const QString title = m_lessonTitle->text().simplified();
    const bool isNew = m_lesson->currentIndex() == 0;
    const QString path = isNew ? newLessonPath(title) : m_lesson->currentData().toString();
    m_step.title = m_title->text();
    m_step.text = m_text->toPlainText().trimmed();
    m_step.reveal = m_reveal->toPlainText().trimmed();
    const Result<> saved =
        isNew && title.isEmpty() ? failure(tr("Give the new lesson a name.")) : addToLesson(path, title, m_step);
    if (saved) {
        emit added(path);
        QDialog::accept();
    } else {
        m_message->say(MessageBar::Kind::Problem, saved.error().message);
    }
}

} // namespace pal::ui
