#include "ui/widgets/message_bar.h"

#include "ui/widgets/actions.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace pal::ui {
namespace {

constexpr int iconSide = 16;
constexpr int progressSteps = 1000;

} // namespace

MessageBar::MessageBar(const char* name)
    : m_progress(new QProgressBar), m_flow(new QHBoxLayout), m_offers(new QHBoxLayout),
      m_close(buttonFor(makeAction(this, {"dismiss", tr("Dismiss"), "x-lg"}, [this] {
          clear();
          emit dismissed();
      }))) {
    setObjectName(name);
    m_text->setWordWrap(true);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path in a message must not widen the pane.
    m_text->setMinimumWidth(1);
    m_progress->setRange(0, progressSteps);
    m_progress->setFixedWidth(fontMetrics().averageCharWidth() * 40);
    m_close->setIconSize({largeGap, largeGap});

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2 * gap + iconSide, smallGap, smallGap, smallGap);
    m_flow->addWidget(m_text, 1);
    m_flow->addWidget(m_progress);
    m_flow->addLayout(m_offers);
    m_flow->setAlignment(m_offers, Qt::AlignRight);
    row->addLayout(m_flow, 1);
    row->addWidget(m_close);
    hide();
}

void MessageBar::say(Kind kind, const QString& text, const QList<Offer>& offers) {
    clear();
    constexpr qsizetype maxCharacters = 900;
    m_kind = kind;
    m_text->setText(abridged(text, maxCharacters));
    setAccessibleName(m_text->text());
    for (const Offer& offer : offers) {
        auto* button = new QPushButton(QString(offer.text).replace('&', "&&"));
        button->setMinimumWidth(1);
        connect(button, &QPushButton::clicked, this, offer.accept, Qt::QueuedConnection);
        m_offers->addWidget(button);
    }
    m_progress->hide();
    m_close->show();
    arrange();
    show();
}

void MessageBar::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void MessageBar::arrange() {
    // In a narrow pane the buttons go under the text.
    const bool isNarrow = width() < fontMetrics().averageCharWidth() * 90;
    m_flow->setDirection(isNarrow ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void MessageBar::setProgress(double fraction, const QString& text) {
    m_progress->setValue(static_cast<int>(fraction * progressSteps));
    m_progress->setFormat(text);
    m_progress->show();
    m_close->hide();
}

void MessageBar::clear() {
    hide();
    m_text->clear();
    while (QLayoutItem* item = m_offers->takeAt(0)) {
        delete item->widget();
        delete item;
    }
}

void MessageBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colour(m_kind == Kind::Problem ? Colour::FailFill
                                    : m_kind == Kind::Doubt ? Colour::ChangedFill
                                                            : Colour::InfoFill));
    const QIcon sign = m_kind == Kind::Problem ? icon("exclamation-triangle-fill", Colour::Fail)
                       : m_kind == Kind::Doubt ? icon("lightbulb-fill", Colour::Warning)
                                               : icon("info-circle-fill", Colour::Accent);
    sign.paint(&painter, {gap, (height() - iconSide) / 2, iconSide, iconSide});
}

} // namespace pal::ui
