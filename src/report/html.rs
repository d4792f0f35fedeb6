//! The report as one page that needs no script, no network and no other file.

use minijinja::value::{Serde, Value};
use minijinja::{Environment, UndefinedBehavior};
use serde_json::json;

use super::drawing::Drawing;
use super::{Report, Series, duration};
use crate::Error;
use crate::base::text::{grouped, printable};

pub(crate) fn write(report: &Report) -> Result<String, Error> {
    render(include_str!("page.html"), content(report))
}

pub(super) fn render(template: &'static str, content: serde_json::Value) -> Result<String, Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // Every value passes through here, so that none can be forgotten.
    environment.set_formatter(|out, state, value| {
        minijinja::escape_formatter(out, state, &Value::from(&*printable(&value.to_string())))
    });
    let page = environment
        .add_template("style.css", include_str!("style.css"))
        .and_then(|()| environment.add_template("page.html", template))
        .and_then(|()| environment.get_template("page.html")?.render(Serde(content)));
    page.map_err(|cause| Error::new(format!("cannot write the page: {cause}")))
}

fn content(report: &Report) -> serde_json::Value {
    let findings = report.findings.iter().map(|exhibit| {
        let figures = exhibit.evidence.figures.iter();
        json!({
            "about": exhibit,
            "count": grouped(exhibit.count),
            "evidence": exhibit.evidence,
            "drawings": figures.filter_map(|figure| Drawing::of(&figure.restore()?)).collect::<Vec<_>>(),
        })
    });
    let runs = report.runs.iter().map(|series| {
        json!({
            "label": series.label(),
            "cells": series.cells(),
            "status": series.status,
            "warnings": series.warnings,
        })
    });
    let covered = report.runs.iter().filter(|series| series.has_coverage()).map(|series| {
        json!({
            "label": series.label(),
            "reach": series.reach(),
            "charts": [
                ["Cases by number of items", bars(series.sizes(), series.cases)],
                ["Cases by shape", bars(series.shapes(), series.cases)],
            ],
        })
    });
    json!({
        "version": env!("CARGO_PKG_VERSION"),
        "status": report.status,
        "headline": report.headline,
        "time": duration(report.seconds),
        "canaries": report.canaries.len(),
        "troubles": report.troubles.iter().map(|trouble| trouble.describe()).collect::<Vec<_>>(),
        "findings": findings.collect::<Vec<_>>(),
        "columns": Series::COLUMNS,
        "numeric_columns": Series::NUMERIC_COLUMNS.collect::<Vec<_>>(),
        "runs": runs.collect::<Vec<_>>(),
        "covered": covered.collect::<Vec<_>>(),
    })
}

/// Each name with its count, and its share of all cases in percent.
fn bars(counts: Vec<(String, u64)>, cases: u64) -> Vec<(String, String, String)> {
    let share = |count: u64| (100.0 * count as f64 / cases.max(1) as f64).min(100.0);
    let bar = |(name, count)| (name, grouped(count), format!("{:.1}", share(count)));
    counts.into_iter().map(bar).collect()
}
