#include "ui/session/side_by_side.h"

#include "core/prompt/library.h"

#include <QFileInfo>

namespace pal::ui {

Contender::Contender(const Choice& choice, Sandbox& sandbox, ChosenModel& model, QObject* parent)
    : QObject(parent), solver(attempts, sandbox, model) {
    choose(choice);
}

void Contender::choose(const Choice& choice) {
    m_choice = choice;
    solver.forget();
    readMethod(choice.text ? *choice.text : readTemplateText(choice.name));
}

void Contender::readMethod(const Result<QString>& templateText) {
    const Result<Template> source = templateText.and_then(parseTemplate);
    m_method = source ? std::optional(source->method) : std::nullopt;
    emit methodChanged();
}

void Contender::ask(const Recording& source, CacheUse cache) {
    readMethod(source.templateText);
    solver.ask(*poseProblem(source), source, cache);
}

SideBySide::SideBySide(Sandbox& sandbox, ChosenModel& model) : m_sandbox(sandbox), m_model(model) {
    setNames({});
}

Contender* SideBySide::make(const Contender::Choice& choice) {
    auto* contender = new Contender(choice, m_sandbox, m_model, this);
    connect(&contender->solver, &Solver::busyChanged, this, &SideBySide::changed);
    connect(&contender->attempts, &AttemptList::concealedChanged, this, &SideBySide::changed);
    connect(&contender->solver, &Solver::solved, this,
            [this, contender](const Recording& recording, const Solution& solution) {
                emit solved(contender->choice().name, recording, solution);
            });
    return contender;
}

void SideBySide::replace(const QList<Contender*>& contenders) {
    const QList<Contender*> before = std::exchange(m_contenders, contenders);
    // Their views go at this signal, and so before them.
    emit contendersChanged();
    for (Contender* contender : before) {
        if (!contenders.contains(contender) && !m_setAside.contains(contender)) {
            contender->solver.stop();
            contender->deleteLater();
        }
    }
    emit changed();
}

QStringList SideBySide::names() const {
    QStringList names;
    for (const Contender* contender : m_setAside.isEmpty() ? m_contenders : m_setAside) {
        names << contender->choice().name;
    }
    return names;
}

void SideBySide::setNames(const QStringList& names) {
    QList<Contender*> contenders;
    for (const QString& name : names.isEmpty() ? usualRivals() : names.mid(0, maxExhibits)) {
        contenders << make({name});
    }
    replace(contenders);
}

void SideBySide::add(const Contender::Choice& choice) {
    replace(QList(m_contenders) << make(choice));
}

void SideBySide::remove(Contender* contender) {
    QList<Contender*> others = m_contenders;
    others.removeOne(contender);
    replace(others);
}

void SideBySide::ask(const QList<Recording>& sources, CacheUse cache) {
    for (qsizetype index = 0; index < sources.size(); ++index) {
        m_contenders[index]->ask(sources[index], cache);
    }
}

void SideBySide::stop() {
    for (Contender* contender : m_contenders + m_setAside) {
        contender->solver.stop();
    }
}

bool SideBySide::isBusy() const {
    return std::ranges::any_of(m_contenders, [](const Contender* contender) { return contender->solver.isBusy(); });
}

QList<Exhibit> SideBySide::exhibits() const {
    QList<Exhibit> exhibits;
    for (const Contender* contender : m_contenders) {
        if (const auto& recording = contender->solver.recording(); recording && !recording->replies.isEmpty()) {
            exhibits << Exhibit{QFileInfo(contender->choice().name).completeBaseName(), *recording};
        }
    }
    return exhibits;
}

void SideBySide::setAside() {
    m_setAside = m_contenders;
}

void SideBySide::show(const QList<Exhibit>& exhibits) {
    if (exhibits.isEmpty()) {
        setNames({});
        return;
    }
    QList<Contender*> contenders;
    for (const Exhibit& exhibit : exhibits) {
        contenders << make({exhibit.templateName, exhibit.recording.templateText});
        contenders.last()->solver.replay(exhibit.recording);
    }
    replace(contenders);
}

void SideBySide::comeBack() {
    replace(std::exchange(m_setAside, {}));
}

} // namespace pal::ui
