#include "ui/authoring/history_dialog.h"

#include "ui/session/session.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPointer>
#include <QPushButton>
#include <QScrollBar>

namespace pal::ui {

HistoryDialog::HistoryDialog(Session& session, QWidget* parent)
    : PickerDialog("history", tr("History"), tr("Open"), parent), m_session(session), m_words(new QLineEdit) {
    m_words->setObjectName("historySearch");
    m_words->setAccessibleName(tr("Search"));
    m_words->setPlaceholderText(tr("Search questions, answers, programs, outcomes, models and templates"));
    m_words->setClearButtonEnabled(true);
    m_words->installEventFilter(this);
    m_column->insertWidget(0, m_words);
    m_words->setFocus();
    QPushButton* remove = m_buttons->addButton(tr("&Delete…"), QDialogButtonBox::ResetRole);
    remove->setAutoDefault(false);
    connect(remove, &QPushButton::clicked, this, [this] {
        if (currentRow() >= 0 &&
            QMessageBox::question(this, tr("Delete"), tr("Delete this solution for good?"),
                                  QMessageBox::Yes | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Yes) {
            forget(currentRow());
        }
    });
    connect(m_words, &QLineEdit::textChanged, this, [this] { fetch(false); });
    connect(m_list->verticalScrollBar(), &QScrollBar::valueChanged, this, [this](int value) {
        if (m_hasMore && value == m_list->verticalScrollBar()->maximum()) {
            fetch(true);
        }
    });
    fetch(false);
}

bool HistoryDialog::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    return key == Qt::Key_Up || key == Qt::Key_Down ? QApplication::sendEvent(m_list, event)
                                                    : PickerDialog::eventFilter(watched, event);
}

QCoro::Task<> HistoryDialog::fetch(bool more) {
    constexpr int pageRows = 200;
    if (std::exchange(m_isFetching, true)) {
        co_return;
    }
    const QPointer self(this);
    const QString words = m_words->text();
    const std::optional<qint64> before = more && !m_found.isEmpty() ? std::optional(m_found.last().id) : std::nullopt;
    const auto found = co_await m_session.history.search(words, pageRows, before);
    if (!self) {
        co_return;
    }
    m_isFetching = m_hasMore = false;
    if (words != m_words->text()) {
        fetch(false);
        co_return;
    }
    if (!found) {
        m_message->say(MessageBar::Kind::Problem, found.error().message);
        co_return;
    }
    if (!more) {
        m_rows->clear();
        m_found.clear();
    }
    for (const PastSolution& past : *found) {
        m_found.append(past);
        const QString when = past.time.date() == QDate::currentDate()
                                 ? locale().toString(past.time.time(), "hh:mm")
                                 : locale().toString(past.time.date(), "d MMM yyyy");
        addRow(past.question, past.answer ? tr("Answer: %1").arg(*past.answer) : past.outcome, when,
               past.answer ? icon("check-circle-fill", Colour::Pass) : icon("x-circle-fill", Colour::Fail));
    }
    m_hasMore = found->size() == pageRows;
    m_details->setPlaceholderText(words.isEmpty() ? tr("Each question that a model answers is kept here.")
                                                  : tr("No solution holds all of those words."));
    showCurrent();
}

void HistoryDialog::showRow(int row) {
    const PastSolution& past = m_found[row];
    constexpr qsizetype third = TextView::maxCharacters / 3;
    m_details->setRuns(
        {{abridged(past.question, third) + "\n\n"},
         {abridged(past.program, third) + "\n\n", Colour::Accent},
         {past.answer ? tr("Answer: %1").arg(*past.answer) : past.outcome, past.answer ? Colour::Text : Colour::Fail},
         {tr("\n\nModel: %1\nTemplate: %2\nAsked: %3")
              .arg(past.model, past.templateOrigin.isEmpty() ? tr("untitled") : past.templateOrigin,
                   locale().toString(past.time, "d MMM yyyy, hh:mm")),
          Colour::Muted}});
}

QCoro::Task<> HistoryDialog::reopen(PastSolution past) {
    const QPointer self(this);
    const Result<Recording> recording = co_await m_session.history.recording(past.id);
    if (self && recording) {
        m_session.reopen(*recording, past.templateOrigin);
        accept();
    } else if (self) {
        m_message->say(MessageBar::Kind::Problem, recording.error().message);
    }
}

QCoro::Task<> HistoryDialog::forget(int row) {
    if (row < 0) {
        co_return;
    }
    const QPointer self(this);
    const qint64 id = m_found[row].id;
    m_rows->removeRow(row);
    m_found.removeAt(row);
    showCurrent();
    const Result<> forgotten = co_await m_session.history.forget(id);
    if (self && !forgotten) {
        m_message->say(MessageBar::Kind::Problem, forgotten.error().message);
        fetch(false);
    }
}

} // namespace pal::ui
