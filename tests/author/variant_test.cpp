#include "core/author/checker.h"
#include "core/author/variant.h"
#include "core/prompt/code_lines.h"
#include "core/prompt/library.h"
#include "core/prompt/python_tokens.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

using namespace pal;

namespace {

QString lines(const QStringList& all) {
    return all.join('\n') + '\n';
}

const QString quotes(3, '"');

/// The ways in which the prompts of the PAL paper and its like are laid out, each with three examples.
QMap<QString, QString> flatTemplates() {
    const QList<std::pair<QString, QString>> shapes{
        {"cue", lines({"Q: What is twice @?", "", "# solution in Python:", "", "", "def solution():",
                       "    " + quotes + "What is twice @?" + quotes, "    start_value = @  # As given.",
                       "    doubled = 2 * start_value", "    result = doubled", "    return result", "", ""})},
        {"commented", lines({"# Q: What is twice @?", "# Start from the number.", "start_value = @",
                             "doubled = 2 * start_value", "# The answer is", "doubled", ""})},
        {"docstring", lines({"def solution():", "    " + quotes + "What is twice @?" + quotes, "    # Start here.",
                             "    start_value = @", "    return 2 * start_value", ""})},
        {"quoted", lines({quotes, "Q: What is twice @?", quotes, "# Start here.", "start_value = @",
                          "answer = 2 * start_value", "", ""})},
        {"numbered", lines({"Question @: What is twice @?", "# Python code, return ans", "start_value = @ # Given.",
                            "ans = 2 * start_value", ""})},
        {"fenced", lines({"Q: What is twice @?", "```python", "# Start here.", "start_value = @",
                          "print(2 * start_value)", "```", ""})}};
    const QMap<QString, QString> asks{
        {"cue", lines({"Q: {question}", "", "# solution in Python:"})},
        {"commented", lines({"# Q: {question}"})},
        {"docstring", lines({"def solution():", "    " + quotes + "{question}" + quotes})},
        {"quoted", lines({quotes, "Q: {question}", quotes})},
        {"numbered", lines({"Question 4: {question}", "# Python code, return ans"})},
        {"fenced", lines({"Q: {question}", "```python"})}};
    QMap<QString, QString> all;
    for (const auto& [name, shape] : shapes) {
        for (const QChar number : QString("123")) {
            all[name] += QString(shape).replace('@', number);
        }
        all[name] += asks[name];
    }
    all["windows"] = QString(all["cue"]).replace('\n', "\r\n");
    return all;
}

QString chatWith(const QString& program, const QString& system = "Be brief.", const QString& header = {}) {
    return header + lines({"system:", system, "user:", "Q: One?", "assistant:", "```python", program, "```",
                           "user:", "Q: {question}"});
}

} // namespace

class VariantTest : public QObject {
    Q_OBJECT

    Sandbox m_sandbox;

    Result<Variant> ablate(const QString& text, const QString& kinds) {
        return parseAblations(kinds).and_then([&](const auto& all) { return varied({"mine", text}, all, m_sandbox); });
    }
    /// Or why there is none.
    QString textOf(const QString& text, const QString& kinds) {
        const Result<Variant> variant = ablate(text, kinds);
        return variant ? variant->text : variant.error().message;
    }
    QStringList checkedAnswers(const QString& text) {
        const CheckReport report = Checker(m_sandbox).check(text);
        QStringList answers;
        for (const ExampleResult& result : report.examples) {
            answers << result.example.question + " = " + QString(result.summary).remove(QRegularExpression("\\.0$"));
        }
        for (const Flaw& flaw : report.flaws) {
            answers << flaw.message;
        }
        return answers;
    }

private slots:
    void everyAblationStillPassesTheCheck_data() {
        QTest::addColumn<QString>("text");
        for (const QString& name : shippedTemplateNames()) {
            if (!loadTemplate(name)->chain) {
                QTest::newRow(qPrintable(name)) << readTemplateText(name).value();
            }
        }
        for (const auto flat = flatTemplates(); const auto& [name, text] : flat.asKeyValueRange()) {
            QTest::newRow(qPrintable("flat " + name)) << text;
        }
    }
    void everyAblationStillPassesTheCheck() {
        QFETCH(QString, text);
        const QStringList answers = checkedAnswers(text);
        QCOMPARE(answers.size(), exampleQuestions(text).size());

        QCOMPARE(checkedAnswers(textOf(text, "fewer-examples")), answers.first(answers.size() / 2));
        const QStringList reordered = checkedAnswers(textOf(text, "reordered-examples"));
        QVERIFY2(reordered != answers && std::ranges::is_permutation(reordered, answers),
                 qPrintable(reordered.join('\n')));
        const Template zeroShot = parseTemplate(textOf(text, "fewer-examples:0")).value();
        QVERIFY(!zeroShot.turns.last().text.contains("twice"));
        QCOMPARE(zeroShot.stops, parseTemplate(text)->stops);

        for (const QString kinds : {"no-comments", "meaningless-names", "predicted-result",
                                    "no-comments+meaningless-names+predicted-result"}) {
            const QString ablated = textOf(text, kinds);
            if (parseTemplate(text)->method != Method::Pal) {
                PAL_VERIFY_CONTAINS(ablated, "Its method is");
                continue;
            }
            if (parseTemplate(text)->environment.language != Language::Python) {
                PAL_VERIFY_CONTAINS(ablated, "only to programs in Python");
                continue;
            }
            QCOMPARE(checkedAnswers(ablated), answers);
            QCOMPARE(ablated.contains('\r'), text.contains('\r'));
            QVERIFY(!ablate(ablated, kinds));
            const QString body = transcript(parseTemplate(ablated)->turns);
            QVERIFY2(!kinds.contains("comments") ||
                         !body.contains(QRegularExpression("# (?!Q:|solution in|Python code)")),
                     qPrintable(body));
            QVERIFY2(!kinds.contains("names") || !body.contains(QRegularExpression("\\w_\\w|a name")),
                     qPrintable(body));
            QVERIFY2(!kinds.contains("result") ||
                         (body.count("The answer is ") > answers.size() && !body.contains("program only")),
                     qPrintable(body));
        }
    }

    void removesCommentsAndNothingLikeThem() {
        const QString program =
            lines({"def size():", "    " + quotes + "Two", "    lines." + quotes, "    # Alone.",
                   "    return len('# kept')  # Beside.", "def rest():", "    " + quotes + "All there is." + quotes}) +
            "answer = size()";
        QCOMPARE(textOf(chatWith(program), "no-comments"),
                 chatWith(lines({"def size():", "    return len('# kept')",
                                 "def rest():", "    " + quotes + "All there is." + quotes}) +
                          "answer = size()"));
        PAL_VERIFY_CONTAINS(textOf(flatTemplates()["docstring"], "no-comments"), "twice 2?");
        QCOMPARE(textOf(flatTemplates()["cue"], "no-comments").count("# solution in Python:"), 4);
        PAL_VERIFY_CONTAINS(textOf(chatWith("answer = '#'"), "no-comments"), "no comments to remove");
    }

    void renamesOnlyWhatIsTheProgramsOwn_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto add = [](const char* name, const QString& before, const QString& after) {
            QTest::newRow(name) << before << after;
        };
        add("keywords and attributes",
            "from datetime import timedelta as span\ndays = 3\nanswer = span(\n  days=days).days",
            "from datetime import timedelta as span\na = 3\nanswer = span(\n  days=a).days");
        add("strings", "size = 3\nwide = 5\nanswer = 'size' + f'{{size}} {size!r:>{wide}} {size != wide} {\"size\"}'",
            "a = 3\nb = 5\nanswer = 'size' + f'{{size}} {a!r:>{b}} {a != b} {\"size\"}'");
        add("a name that is printed", "size = 3\nmore = 1\nanswer = f'{size=}{more}'",
            "size = 3\na = 1\nanswer = f'{size=}{a}'");
        add("builtins", "costs: list[int] = [1, 2]\nsum = sum(costs)\nmin = 1\nanswer = max(sum, min)",
            "a: list[int] = [1, 2]\nsum = sum(a)\nb = 1\nanswer = max(sum, b)");
        add("targets",
            "first, (second, *rest) = 1, (2, 3)\nfor i, item in enumerate(rest): first += item\nanswer = (last := "
            "first) + second",
            "a, (b, *c) = 1, (2, 3)\nfor i, d in enumerate(c): a += d\nanswer = (e := a) + b");
        add("functions",
            "def scale(value, factor=2):\n    return value * factor\nhalve = lambda whole: whole / 2\nanswer = "
            "halve(scale(4, factor=3))",
            "def a(b, factor=2):\n    return b * factor\nc = lambda d: d / 2\nanswer = c(a(4, factor=3))");
        add("classes",
            "class Box:\n    width = 2\n    def area(self):\n        return self.width ** 2\nbox = Box()\nanswer = "
            "box.area()",
            "class Box:\n    width = 2\n    def area(a):\n        return a.width ** 2\nb = Box()\nanswer = b.area()");
        add("names in use", "a = 1\nnext_one = 2\nanswer = a + next_one + 1e3", "a = 1\nb = 2\nanswer = a + b + 1e3");
    }
    void renamesOnlyWhatIsTheProgramsOwn() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QVERIFY(Checker(m_sandbox).check(chatWith(before)).flaws.isEmpty());
        QCOMPARE(textOf(chatWith(before), "meaningless-names"), chatWith(after));
    }

    void keepsTheNamesThatTheTemplateNeeds() {
        const QString header = lines({"---", "answer: var:total", "preload: rate = 2", "---"});
        QCOMPARE(textOf(chatWith("rate = rate + 1\nunit = 1\nanswer = 4\ntotal = rate * answer", "Set `unit`.", header),
                        "meaningless-names"),
                 chatWith("rate = rate + 1\nunit = 1\na = 4\ntotal = rate * a", "Set `unit`.", header));
        PAL_VERIFY_CONTAINS(textOf(chatWith("x = 1\nanswer = x"), "meaningless-names"), "no names with a meaning");
        PAL_VERIFY_CONTAINS(textOf(chatWith("size = 1\nanswer = globals()['size']"), "meaningless-names"),
                            "no longer give its answer");
    }

    void takesWhatWorksAgainstItOutOfTheInstructions() {
        const QString program = "size = 1 # One.\nanswer = size";
        for (const QStringList& row : QList<QStringList>{
                 {"meaningless-names", "Use short, descriptive names, and store it in `answer`.",
                  "Store it in `answer`."},
                 {"meaningless-names", "Write a Python program with clear variable names. Be brief.",
                  "Write a Python program. Be brief."},
                 {"meaningless-names", "Rules:\n- Name each variable for what\n  it holds\n- Be brief",
                  "Rules:\n- Be brief"},
                 {"no-comments", "Comment your code. Be brief. Explain each step in a comment!", "Be brief."},
                 {"no-comments", "Convert to metres, adding a comment. Prices in comments are in euros.",
                  "Convert to metres, adding a comment. Prices in comments are in euros."},
                 {"meaningless-names", "Use clear names and exact fractions.", "Use clear names and exact fractions."},
                 {"no-comments", "Write no comments.", "Write no comments."}}) {
            QCOMPARE(parseTemplate(textOf(chatWith(program, row[1]), row[0]))->turns[0].text, row[2]);
        }
        const auto stuck = ablate(chatWith(program, "Write a well commented Python program."), "no-comments");
        PAL_VERIFY_CONTAINS(stuck->notes.value(0), "well commented");
    }

    void examplesKeepTheirNumbersAndSwitchedOffOnesTheirPlace() {
        const QString numbered = flatTemplates()["numbered"];
        PAL_VERIFY_CONTAINS(textOf(numbered, "fewer-examples:1"), "Question 2: {question}");
        QSet<QString> orders;
        for (int seed = 0; seed < 40; ++seed) {
            const QString text = textOf(numbered, QString("reordered-examples:%1").arg(seed));
            QVERIFY(text.contains(QRegularExpression("(?s)^Question 1.*Question 2.*Question 3.*Question 4")));
            orders << text;
        }
        QCOMPARE(orders.size(), 5);
        QVERIFY(!orders.contains(numbered));
        const QString off = "%%- Q: Off?\n%%- answer = 0\n%%-\n";
        QCOMPARE(textOf("Q: One?\nanswer = 1\n\n" + off + "Q: Two?\nanswer = 2\n\nQ: {question}", "reordered-examples"),
                 "Q: Two?\nanswer = 2\n\n" + off + "Q: One?\nanswer = 1\n\nQ: {question}");
    }

    void aPredictionFollowsTheProgramAndNothingRuns() {
        const auto variant = ablate(
            chatWith("answer = 6 * 7", "Reply with only the code.", lines({"---", "stop: ['```', 'Q:']", "---"})),
            "predicted-result");
        PAL_VERIFY_OK(variant);
        const Template predicted = parseTemplate(variant->text).value();
        QCOMPARE(predicted.method, Method::ChainOfThought);
        QCOMPARE(predicted.stops, QStringList{"Q:"});
        QVERIFY(predicted.turns[0].text.startsWith("Write the Python program, though nothing will run it."));
        QCOMPARE(predicted.turns[2].text, "```python\nanswer = 6 * 7\n```\nThe answer is 42.");
        PAL_VERIFY_CONTAINS(textOf(chatWith("answer = lost"), "predicted-result"), "gives no answer to state");
    }

    void isNamedForItsChangesAndRefusesThoseThatAreNone() {
        const QString math = readTemplateText("math").value();
        QCOMPARE(ablate(math, "no-comments+fewer-examples:3")->name, "mine (no comments, 3 examples)");
        QCOMPARE(nameVariedFrom(ablate(math, "no-comments+reordered-examples")->name), "mine (no comments)");
        QCOMPARE(nameVariedFrom("mine (no comments)"), "mine");
        QCOMPARE(nameVariedFrom("mine"), "");
        PAL_VERIFY_CONTAINS(textOf(math, "fewer-examples:5"), "no more examples than 5");
        PAL_VERIFY_CONTAINS(textOf("{question}", "reordered-examples"), "fewer than two");
        for (const QString wrong : {"", "comments", "no-comments:2", "fewer-examples:-1", "no-comments+"}) {
            PAL_VERIFY_CONTAINS(textOf(math, wrong), "is not an ablation");
        }
        const QList<Alteration> hints{{Alteration::Kind::HintRepair}};
        const Variant hinted = varied({"math", math}, hints, m_sandbox).value();
        QVERIFY(parseTemplate(hinted.text)->repairHints);
        PAL_VERIFY_CONTAINS(test::whyNot(varied(hinted, hints, m_sandbox)), "already");
        PAL_VERIFY_CONTAINS(test::whyNot(varied({"once", "---\nattempts: 1\n---\n{question}"}, hints, m_sandbox)),
                            "one attempt");
    }

    void anyTextGivesTokensInOrderAndATemplateOrARefusal() {
        const QStringList pieces{"'",
                                 "\"",
                                 quotes,
                                 "f'",
                                 "{",
                                 "}",
                                 "\\",
                                 "#",
                                 "\n",
                                 "\n\n",
                                 " ",
                                 "size",
                                 "=",
                                 "(",
                                 ")",
                                 ":",
                                 "1",
                                 "\n```\n",
                                 "\nQ: ",
                                 "\nuser:\n",
                                 "\n%% expect: 1\n",
                                 "def ",
                                 "Add comments. "};
        const QStringList sources = flatTemplates().values() << chatWith("size = 1 # One.\nanswer = size");
        QRandomGenerator random(6);
        for (int round = 0; round < 200; ++round) {
            QString text = sources[round % sources.size()];
            for (int count = 0; count < 6; ++count) {
                text.insert(random.bounded(text.size()), pieces[random.bounded(pieces.size())]);
            }
            for (qsizetype start = 0; const PythonToken& token : pythonTokens(text)) {
                QVERIFY(token.start >= std::exchange(start, token.start));
                QVERIFY(token.text == "}" || text.sliced(token.start).startsWith(token.text));
            }
            const Result<Variant> variant = ablate(text, ablationNames()[round % ablationNames().size()]);
            QVERIFY2(!variant || parseTemplate(variant->text), qPrintable(text));
        }
    }
};

PAL_SUITE(VariantTest)
#include "variant_test.moc"
