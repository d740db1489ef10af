#include "ui/datasets/plan_pane.h"

#include "core/eval/wording.h"
#include "core/model/recent_models.h"
#include "core/prompt/library.h"
#include "ui/datasets/data_pane.h"
#include "ui/datasets/desk.h"
#include "ui/datasets/dialogs.h"
#include "ui/datasets/solution_pane.h"
#include "ui/datasets/tick_list.h"
#include "ui/models/models_dialog.h"
#include "ui/optimise/optimise_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/actions.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>
#include <QToolButton>

namespace pal::ui {
namespace {

QSpinBox* makeCounter(const char* name, int most, const QString& forZero) {
    auto* counter = new QSpinBox;
    counter->setObjectName(name);
    counter->setRange(0, most);
    counter->setSpecialValueText(forZero);
    return counter;
}

} // namespace

PlanPane::PlanPane(Desk& desk, DataPane& data)
    : Pane(tr("New run")), m_desk(desk), m_data(data), m_templates(new TickList("runTemplates", tr("Templates"))),
      m_models(new TickList("runModels", tr("Models"))), m_limit(makeCounter("rowLimit", 10'000'000, tr("All"))),
      m_jobs(makeCounter("requestsAtOnce", maxJobs, tr("As suits the model"))),
      m_askAgain(new QCheckBox(tr("Ask a&gain, even where a reply is cached"))), m_grading(new QPushButton),
      m_estimate(makeProseView("estimate", tr("Estimate"))) {
    auto* column = new QVBoxLayout;
    column->setContentsMargins(gap, smallGap, gap, gap);
    column->setSpacing(gap);
    body()->addLayout(column, 1);
    column->addLayout(buildChoices(), 9);
    column->addLayout(buildSettings());
    m_estimate->setMinimumHeight(3 * fontMetrics().height());
    m_estimate->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* estimateColumn = new QVBoxLayout;
    estimateColumn->setSpacing(smallGap);
    column->addLayout(estimateColumn, 5);
    estimateColumn->addWidget(new TextLabel(tr("Estimate, if no reply is cached")));
    estimateColumn->addWidget(m_estimate, 1);
    auto* buttons = new QHBoxLayout;
    column->addLayout(buttons);
    for (const auto& [action, side] :
         {std::pair{desk.actions.optimise, Qt::AlignLeft}, {desk.actions.start, Qt::AlignRight}}) {
        QToolButton* button = raisedButton(action);
        button->setMinimumSize(fontMetrics().averageCharWidth() * 14, 2 * fontMetrics().height());
        buttons->addWidget(button, 0, side);
    }

    m_pause.setInterval(150);
    m_pause.setSingleShot(true);
    connect(&m_pause, &QTimer::timeout, this, &PlanPane::estimate);
    connect(desk.actions.start, &QAction::triggered, this, &PlanPane::start);
    connect(desk.actions.optimise, &QAction::triggered, this, &PlanPane::optimise);
    connect(&desk, &Desk::stateChanged, this, &PlanPane::enable);
    connect(&data, &DataPane::changed, this, &PlanPane::reconsider);
    connect(&desk.session, &Session::modelChoiceChanged, this, &PlanPane::reconsider);
    connect(&desk.session.document, &TemplateDocument::analysed, this, &PlanPane::reconsider);
}

QLayout* PlanPane::buildChoices() {
    for (const QString& name : shippedTemplateNames()) {
        m_templates->offer(name, name, loadTemplate(name).value_or(Template()).description, false);
    }
    auto* column = new QVBoxLayout;
    column->setSpacing(0);
    for (const auto& [list, add, share] :
         {std::tuple{m_templates,
                     makeAction(this, {"addRunTemplate", tr("Add a file…"), "plus-lg"}, [this] { addTemplate(); }), 3},
          {m_models, makeAction(this, {"addRunModel", tr("Add a model…"), "plus-lg"}, [this] { addModel(); }), 2}}) {
        auto* heading = new QHBoxLayout;
        column->addLayout(heading);
        heading->addWidget(new TextLabel(list->accessibleName()), 1);
        heading->addWidget(buttonFor(add, true));
        list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        list->setMinimumHeight(3 * fontMetrics().height());
        column->addWidget(list, share);
        column->addSpacing(smallGap);
        connect(list, &TickList::changed, this, &PlanPane::reconsider);
    }
    return column;
}

QLayout* PlanPane::buildSettings() {
    m_askAgain->setObjectName("runAsksAgain");
    m_grading->setObjectName("grading");
    m_limit->setToolTip(tr("Run only the first so many rows"));
    m_limit->setValue(m_desk.settings.value("data/limit").toInt());
    m_jobs->setValue(m_desk.settings.value("data/jobs").toInt());
    m_desk.jobs = m_jobs->value();
    setCheck({});
    auto* form = new QFormLayout;
    form->setVerticalSpacing(smallGap);
    form->addRow(tr("Ro&ws"), m_limit);
    form->addRow(tr("Re&quests at once"), m_jobs);
    form->addRow(tr("Grade &by"), m_grading);
    form->addRow(m_askAgain);
    connect(m_limit, &QSpinBox::valueChanged, this, &PlanPane::reconsider);
    connect(m_jobs, &QSpinBox::valueChanged, this, [this](int jobs) {
        m_desk.jobs = jobs;
        reconsider();
    });
    connect(m_grading, &QPushButton::clicked, this, [this] {
        if (const auto check =
                askForCheck(this, m_check.isEmpty() ? m_desk.settings.value("data/check").toString() : m_check)) {
            setCheck(*check);
        }
    });
    return form;
}

void PlanPane::setCheck(const QString& check) {
    m_check = check;
    m_grading->setText(check.isEmpty() ? tr("The labels…") : tr("Your Python check…"));
    if (!check.isEmpty()) {
        m_desk.settings.setValue("data/check", check);
    }
}

void PlanPane::addTemplate() {
    for (const QString& path :
         QFileDialog::getOpenFileNames(this, tr("Add Templates"), {}, tr("Templates (*.pal *.txt);;All files (*)"))) {
        m_templates->offer(path, QFileInfo(path).fileName(), path, true);
    }
}

void PlanPane::addModel() {
    if (m_modelsDialog == nullptr) {
        m_modelsDialog = new ModelsDialog(this);
        connect(m_modelsDialog, &ModelsDialog::chosen, this, [this](const ModelChoice& model) {
            addRecentModel(model);
            offerModel(model, true);
        });
    }
    m_modelsDialog->openAt(m_desk.session.modelChoice());
}

void PlanPane::offerModel(const ModelChoice& model, bool ticked) {
    m_models->offer(QStringList{model.spec, model.baseUrl}, titleOf(model), model.spec, ticked);
}

Result<QList<RunSettings>> PlanPane::chosenTemplates() const {
    QList<RunSettings> chosen;
    QVariantList keys = m_templates->ticked();
    // What is in the editor is the newest version, so it runs after the others.
    std::ranges::stable_partition(keys, [](const QVariant& key) { return !key.isNull(); });
    for (const QVariant& key : std::as_const(keys)) {
        const QString origin = key.toString();
        const auto fromOrigin = [&](const QString& text) { return RunSettings{m_desk.nameFor(origin), text}; };
        const Result<RunSettings> one =
            key.isNull() ? m_desk.withEditorTemplate({}) : readTemplateText(origin).map(fromOrigin);
        if (!one) {
            return tl::unexpected(one.error());
        }
        const auto isSame = [&](const RunSettings& other) {
            return other.templateName == one->templateName && other.templateText == one->templateText;
        };
        if (std::ranges::none_of(chosen, isSame)) {
            chosen << *one;
        }
    }
    return chosen;
}

Result<Plan> PlanPane::plan(const std::stop_token& stop) const {
    const auto templates = chosenTemplates();
    Result<FileRows> rows = m_data.rows();
    if (!templates || !rows) {
        return tl::unexpected(templates ? rows.error() : templates.error());
    }
    QList<ModelChoice> models;
    for (const QVariant& key : m_models->ticked()) {
        const QStringList parts = key.toStringList();
        const ModelChoice model = key.isNull() ? m_desk.session.modelChoice() : ModelChoice{parts[0], parts[1]};
        if (!models.contains(model)) {
            models << model;
        }
    }
    if (templates->isEmpty() || models.isEmpty()) {
        return failure(models.isEmpty() ? tr("Tick a model.") : tr("Tick a template."));
    }
    rows->limit = m_limit->value();
    Plan planned{m_data.name(), rowsOfFile(*rows, stop)};
    // A model's runs stay together, so that a local one is loaded once.
    for (const ModelChoice& model : std::as_const(models)) {
        for (const RunSettings& source : *templates) {
            planned.runs.append({source.templateName, source.templateText, model, m_check, m_askAgain->isChecked()});
        }
    }
    return planned;
}

void PlanPane::reconsider() {
    m_estimating.stop();
    if (isVisible()) {
        m_pause.start();
    }
    enable();
}

void PlanPane::estimate() {
    {
        const QSignalBlocker quietTemplates(m_templates);
        const QSignalBlocker quietModels(m_models);
        m_templates->setPresent(tr("In the editor: %1").arg(m_desk.session.document.title()));
        m_models->setPresent(tr("Above: %1").arg(titleOf(m_desk.session.modelChoice())));
    }
    QStringList inputs;
    for (const RunSettings& source : chosenTemplates().value_or(QList<RunSettings>())) {
        inputs << parseTemplate(source.templateText).value_or(Template()).inputs;
    }
    inputs.removeDuplicates();
    m_data.setInputs(inputs);

    const std::stop_token stop = m_estimating.begin();
    const Result<Plan> planned = plan(stop);
    if (!planned) {
        m_estimate->setRuns({{planned.error().message, Colour::Muted}});
        return;
    }
    m_estimate->setRuns({{tr("Estimating…"), Colour::Muted}});
    whenDone(estimateRuns(m_desk.store, *planned, m_desk.jobs, {stop}), stop,
             [this](const Result<QList<Estimate>>& estimates) {
                 estimates ? showEstimates(*estimates)
                           : m_estimate->setRuns({{estimates.error().message, Colour::Fail}});
             });
}

void PlanPane::showEstimates(const QList<Estimate>& estimates) {
    QList<TextView::Run> runs;
    double dollars = 0;
    for (const Estimate& estimate : estimates) {
        const RunSettings& run = estimate.settings;
        runs << TextView::Run{(runs.isEmpty() ? "" : "\n\n") + run.templateName + ", " + titleOf(run.model) + '\n',
                              Colour::Muted}
             << TextView::Run{estimateText(estimate)};
        dollars += estimate.dollars.value_or(0);
    }
    if (estimates.size() > 1) {
        const QString count = tr("%1 runs").arg(estimates.size());
        runs.prepend({(dollars > 0 ? tr("%1, for about %2").arg(count, dollarsText(dollars)) : count) + "\n\n"});
    }
    m_estimate->setRuns(runs);
}

void PlanPane::enable() {
    m_desk.actions.start->setEnabled(isVisible() && m_desk.canStart() && m_data.rows());
    m_desk.actions.optimise->setEnabled(m_desk.actions.start->isEnabled());
}

void PlanPane::start() {
    const Result<Plan> planned = plan();
    if (!planned) {
        m_desk.chores.complain(planned.error().message);
        return;
    }
    m_estimating.stop();
    remember();
    m_desk.start(*planned);
}

void PlanPane::optimise() {
    if (m_optimiser) {
        m_optimiser->raise();
        m_optimiser->activateWindow();
        return;
    }
    const Result<Plan> planned = plan();
    if (!planned || planned->runs.size() > 1) {
        m_desk.chores.complain(planned ? tr("Tick one template and one model to optimise.") : planned.error().message);
        return;
    }
    Subject subject{planned->runs.first(), planned->datasetName, *m_data.rows()};
    subject.rows.limit = m_limit->value();
    remember();
    m_desk.whenModelsAreHere(planned->runs, [this, subject] {
        m_desk.chores.clear();
        if (!m_optimiser) {
            m_optimiser = new OptimiseDialog(m_desk, subject, this);
            m_optimiser->show();
        }
    });
}

void PlanPane::remember() const {
    m_data.save();
    m_desk.settings.setValue("data/limit", m_limit->value());
    m_desk.settings.setValue("data/jobs", m_jobs->value());
}

void PlanPane::showEvent(QShowEvent* /*event*/) {
    for (const ModelChoice& model : recentModels()) {
        if (model != m_desk.session.modelChoice()) {
            offerModel(model, false);
        }
    }
    estimate();
    m_data.restore();
    m_data.refresh();
    enable();
}

void PlanPane::hideEvent(QHideEvent* /*event*/) {
    m_pause.stop();
    m_estimating.stop();
    enable();
}

} // namespace pal::ui
