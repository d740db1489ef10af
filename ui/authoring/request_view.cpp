#include "ui/authoring/request_view.h"

#include "core/model/reply_shape.h"
#include "core/prompt/header_edit.h"
#include "ui/widgets/actions.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QPointer>
#include <QToolButton>

namespace pal::ui {

QList<TextView::Run> requestRuns(const Request& request) {
    QList<TextView::Run> runs;
    for (const Message& message : request.messages) {
        if (!request.sampling.raw || request.messages.size() > 1) {
            runs.append({(runs.isEmpty() ? "" : "\n\n") + roleName(message.role) + ":\n", Colour::Accent});
        }
        runs.append({message.text});
    }
    const Sampling& sampling = request.sampling;
    if (const auto& shape = sampling.shape) {
        const QString function = shape->function.isEmpty() ? QString() : "\nfunction: " + shape->function;
        const QString schema = shape->schema.isEmpty() ? QString() : "\nschema: " + shape->schema;
        runs.append({"\n\nschema_mode: " + QVariant(shape->isStrict).toString() + function + schema, Colour::Muted});
    }
    return runs << TextView::Run{QString("\n\ntemperature: %1\nmax_tokens: %2\nstop: %3")
                                     .arg(yamlNumber(sampling.temperature), QString::number(sampling.maxTokens),
                                          yamlList(sampling.stops)),
                                 Colour::Muted};
}

RequestView::RequestView(Session& session, QWidget* owner)
    : m_session(session),
      m_copy(makeAction(
          owner, {"copyRequest", tr("Copy the Request's &Text"), "clipboard"},
          [this] { QApplication::clipboard()->setText(requestText(m_session.preview.request().messages)); })),
      m_copyCurl(makeAction(owner,
                            {"copyCurl", tr("Copy the Request as &curl"), "terminal", {Qt::CTRL | Qt::ALT | Qt::Key_C}},
                            [this] { copyAsCurl(); })) {
    m_copy->setIconText(tr("Copy text"));
    m_copyCurl->setIconText(tr("Copy as curl"));
    setFocusProxy(m_text);
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(buttonFor(m_copy, true));
    buttons->addWidget(buttonFor(m_copyCurl, true));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_text, 1);
    column->addWidget(m_message);
    column->addLayout(buttons);
    connect(&session.preview, &RequestPreview::changed, this, &RequestView::refresh);
    connect(&session.model, &ChosenModel::changed, m_message, &MessageBar::clear);
}

void RequestView::refresh() {
    m_text->setRuns(requestRuns(m_session.preview.request()), true);
}

QCoro::Task<> RequestView::copyAsCurl() {
    const QPointer self(this);
    const auto model = co_await m_session.model.open();
    if (!self) {
        co_return;
    }
    const QString command = model ? (*model)->asCurl(m_session.preview.request()) : QString();
    if (command.isEmpty()) {
        m_message->say(MessageBar::Kind::Problem,
                       model ? tr("This model has no address for curl to call. Choose one on a server.")
                             : model.error().message);
        emit attentionNeeded();
    } else {
        QApplication::clipboard()->setText(command);
        m_message->say(MessageBar::Kind::Note, tr("Copied, without any key."));
    }
}

} // namespace pal::ui
