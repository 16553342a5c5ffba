async fn markup(name: &str) {
    // </div><script>document.title = "ran"</script> &amp; <!--
    if name == "<img src=x onerror='ran()'>" {
        send("</svg></script>&lt;").await;
    } else if name == r#"a"; \N %% direction LR"# {
        send("`*x*`").await;
    }
}
